from playground.ui.shell import run_app

run_app()
