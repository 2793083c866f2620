"""A student's server on JupyterHub: `python -P -m lecture6.hub`.

The hub runs this as the student, so the copy of the course is theirs, and nothing that they put
in their home folder is ever touched with the hub's own rights.
"""

import os
import sys
from pathlib import Path

from lecture6.cli.course_commands import deliver_if_possible
from lecture6.server.lab import run_server, server_command

if __name__ == "__main__":
    deliver_if_possible(Path.home() / "lecture6-course", os.environ.get("LECTURE6_COURSE") or None)
    run_server(server_command("jupyterhub.singleuser", sys.argv[1:]))
