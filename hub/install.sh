#!/usr/bin/env bash
# Install or upgrade the course and JupyterHub on this machine. As root: bash install.sh WHEEL INSTRUCTOR
set -euo pipefail
umask 022
wheel=$(realpath -e "${1:?name the wheel}")
instructor=${2:?name the account of the instructor}
home=$(getent passwd "$instructor" | cut -d: -f6) || { echo "There is no account $instructor." >&2; exit 1; }
here=$(realpath "$(dirname "$0")")
if runuser -u nobody -- test -r "$wheel"; then
    echo "Every account can read $wheel, which holds the solutions. Move it, and any clone, to /root." >&2
    exit 1
fi
groupadd --force course-students
groupadd --force course-staff
usermod --append --groups course-staff "$instructor"

# The programs stay closed to everyone until the solutions among them are.
install -d -m 700 /opt/course
/usr/bin/python3 -m venv /opt/course
/opt/course/bin/pip install --quiet --no-cache-dir uv
/opt/course/bin/uv pip install --quiet --no-cache --compile-bytecode --python /opt/course \
    --reinstall-package inference-course "$wheel" "jupyterhub>=6,<7"
npm install --silent --global --prefix /opt/course "configurable-http-proxy@>=4.6 <6"
install -d -m 750 -g course-staff /opt/course/share/inference-course
cat > /opt/course/etc/jupyter/nbgrader_config.py <<'SETTINGS'
from pathlib import Path

c = get_config()
c.Exchange.root = "/srv/course/exchange"
# Validate starts a kernel. Over TCP, any account could listen to it.
c.KernelManager.transport = "ipc"
c.KernelManager.ip = str(Path.home() / ".kernel")
SETTINGS
chmod 755 /opt/course

install -d -m 700 /srv/course/hub
[ -e /srv/course/hub/jupyterhub_config.py ] || cp "$here/jupyterhub_config.py" /srv/course/hub/
install -d -m 755 -o "$instructor" /srv/course/handout
# nbgrader wants an exchange that all can write to. The sticky bit stops anyone from swapping the course's folder.
install -d -m 1777 /srv/course/exchange

chmod 700 "$home"
runuser -u "$instructor" -- env -i HOME="$home" PATH=/opt/course/bin:/usr/bin:/bin LANG=C.UTF-8 bash -e <<'INSTRUCTOR'
cd
[ -d course ] || course init course
cd course
[ -e /srv/course/handout/handout.json ] || course handout /srv/course/handout --lessons-only
course_id=$(python -c 'import json; print(json.load(open("/srv/course/handout/handout.json"))["course"])')
install -d -m 755 "/srv/course/exchange/$course_id"
install -d -m 3733 "/srv/course/exchange/$course_id/inbound"
INSTRUCTOR
echo "Installed. Start the hub with: cd /srv/course/hub && /opt/course/bin/jupyterhub"
