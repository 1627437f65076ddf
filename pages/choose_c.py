from playground.hosts.streamlit.page import workbench

workbench("choose_c")
