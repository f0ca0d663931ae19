"""A Jupyter server extension that makes Formgrader show the scores that exports give.

Jupyter loads extensions in the order of their names, and the first handler for an address wins. So these subclasses
of Formgrader's handlers answer in place of its own.
"""

import gc
from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    from coursegrader.gradebook.formgrader.handlers import routes

    gc.set_threshold(50_000)  # Or else reading a large class starts several collections of all that Jupyter holds.
    server.web_app.add_handlers(".*$", routes(server.web_app.settings["base_url"]))
