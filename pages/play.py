from playground.ui.session import workbench

workbench("play")
