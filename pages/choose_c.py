from playground.ui.session import workbench

workbench("choose_c")
