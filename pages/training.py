from playground.hosts.streamlit.page import workbench

workbench("training")
