from playground.ui.session import workbench
from playground.ui.shell import ensure_shell

ensure_shell()
workbench("lessons")
