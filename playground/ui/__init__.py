"""The app. This is the only package that imports Streamlit."""
