"""JupyterHub for one class on one machine, with the hub's own login (PAM) and spawner. See docs/jupyterhub.md."""

import os
from pathlib import Path

c = get_config()  # noqa: F821

# Passwords cross this address, so it stays on loopback until there is HTTPS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.ConfigurableHTTPProxy.command = ["/opt/course/bin/configurable-http-proxy"]

# Nobody is a hub administrator, since one can open every user's server.
c.PAMAuthenticator.allowed_groups = {"course-staff", "course-students"}

c.Spawner.cmd = ["/opt/course/bin/python", "-I", "-m", "coursegrader.release.hub", "/srv/course/handout", "course"]
# The path of a kernel's socket must be short.
c.Spawner.environment = {"JUPYTER_RUNTIME_DIR": lambda spawner: f"{home_of(spawner)}/.jupyter/run"}
c.Spawner.http_timeout = 120


def home_of(spawner):
    return Path(f"~{spawner.user.name}").expanduser()


def close_home(spawner):
    """Many systems make homes that every account can read."""
    os.chmod(home_of(spawner), 0o700)


c.Spawner.pre_spawn_hook = close_home
