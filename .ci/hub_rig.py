"""A running hub, and its users: each has a shell and a browser of their own."""

import secrets
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

PORT = 9550
ADDRESS = f"http://127.0.0.1:{PORT}"
PATIENCE = 240
"""Seconds after which a wait is taken to have failed. Nothing waits that long to succeed."""

_PORTS = f"""
c.JupyterHub.bind_url = "{ADDRESS}"
c.JupyterHub.hub_port = {PORT + 1}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{PORT + 2}"
c.Spawner.http_timeout = c.Spawner.start_timeout = {PATIENCE}
c.Spawner.args = ["--ServerApp.port_retries=0"]

def on_own_port(spawner, shipped_hook=c.Spawner.pre_spawn_hook):
    shipped_hook(spawner)
    spawner.port = {PORT + 3} + spawner.user.id

c.Spawner.pre_spawn_hook = on_own_port
"""


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up, "Gave up waiting."
        time.sleep(0.2)


@contextmanager
def running_hub():
    folder, log = Path("/srv/course/hub"), Path("hub.log")
    with (folder / "jupyterhub_config.py").open("a", encoding="utf-8") as settings:
        settings.write(_PORTS)
    node = Path(shutil.which("node")).parent
    environment = {"PATH": f"{node}:/usr/bin:/bin", "LANG": "C.UTF-8"}
    with log.open("wb") as output:
        hub = subprocess.Popen("/opt/course/bin/jupyterhub", cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        wait_until(lambda: hub.poll() is not None or b"JupyterHub is now running" in log.read_bytes())
        assert hub.poll() is None, "The hub did not start."
        yield
    except BaseException:
        unusual = [line for line in log.read_text("utf-8").splitlines() if not line.startswith("[I ")]
        print(*unusual[-40:], sep="\n")
        raise
    finally:
        hub.terminate()


class User:
    def __init__(self, name, browser):
        self.name = name
        self.folder = Path(f"/home/{name}/course")
        self.server = f"{ADDRESS}/user/{name}"
        self.password = secrets.token_hex()
        subprocess.run("chpasswd", input=f"{name}:{self.password}", text=True, check=True)
        self.page = browser.new_context(viewport={"width": 1300, "height": 1000}).new_page()
        self.page.context.set_default_timeout(PATIENCE * 1000)

    def attempt(self, *command):
        """Run a command under this account, in its course folder if it has one."""
        as_user = ["runuser", "-u", self.name, "--", "env", "-i", f"HOME={self.folder.parent}", "LANG=C.UTF-8"]
        return subprocess.run(
            [*as_user, "PATH=/opt/course/bin:/usr/bin:/bin", *map(str, command)],
            cwd=self.folder if self.folder.exists() else "/",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
        )

    def run(self, *command):
        ran = self.attempt(*command)
        assert ran.returncode == 0, ran.stdout
        return ran.stdout

    def is_denied(self, *command):
        ran = self.attempt(*command)
        return ran.returncode != 0 and ("Permission denied" in ran.stdout or "not permitted" in ran.stdout)

    def log_in(self):
        self.page.goto(ADDRESS)
        self.page.locator("#username_input").fill(self.name)
        self.page.locator("#password_input").fill(self.password)
        self.page.locator("#login_submit").click()

    def choose(self, menu, name):
        """Returns all that the menu offers."""
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(menu).click()
        items = self.page.locator(".lm-Menu-itemLabel:visible")
        expect(items.get_by_text(name, exact=True)).to_be_visible()
        offered = items.all_inner_texts()
        items.get_by_text(name, exact=True).click()
        return offered
