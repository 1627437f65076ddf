"""Plotly figures of a scene, as plain dictionaries: Plotly's own classes cost more than the fit."""
