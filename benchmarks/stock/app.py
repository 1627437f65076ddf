"""The peer: the same job with stock Streamlit parts, tuned as far as they go."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

GRID = np.stack(np.meshgrid(*[np.linspace(-4, 4, 21)] * 2), axis=-1).reshape(-1, 2)

if "X" not in st.session_state:
    n = int(st.query_params.get("n", 20))
    st.session_state.y = 1 - 2 * (np.arange(n) % 2)
    st.session_state.X = st.session_state.y[:, None] * (1, 0.7) + np.random.RandomState(0).normal(size=(n, 2))


def add_point():
    for point in st.session_state.canvas.selection.points[:1]:
        st.session_state.X = np.vstack([st.session_state.X, (point["x"], point["y"])])
        st.session_state.y = np.append(st.session_state.y, 1)


@st.fragment
def playground():
    X, y = st.session_state.X, st.session_state.y
    model = SVC(kernel="linear", C=1).fit(X, y)
    w, b = model.coef_[0], model.intercept_[0]
    margins, ends = y * (X @ w + b), np.array([-5, 5])
    traces = [go.Scatter(x=ends, y=(level - b - w[0] * ends) / w[1], mode="lines") for level in (-1, 0, 1)]
    traces += [go.Scatter(x=X[y == sign, 0], y=X[y == sign, 1], mode="markers") for sign in (1, -1)]
    for trace in traces:
        trace.hoverinfo = "skip"
    traces.append(
        go.Scatter(x=GRID[:, 0], y=GRID[:, 1], mode="markers", marker={"opacity": 0}, hoverinfo="none")
    )
    axis = {"range": [-4.5, 4.5]}
    canvas = go.Figure(
        traces, {"xaxis": axis, "yaxis": axis, "showlegend": False, "meta": len(y), "height": 560}
    )
    dots = go.Scatter(x=margins, y=(1 - margins).clip(0), mode="markers")
    hinge = go.Figure([go.Scatter(x=[-3, 1, 5], y=[4, 0, 0], mode="lines"), dots], {"showlegend": False})
    left, right = st.columns([2, 1])
    left.plotly_chart(canvas, key="canvas", on_select=add_point, selection_mode="points")
    right.text(f"w = {w.round(3)}, b = {b:.3f}")
    right.plotly_chart(hinge, key="hinge")


st.set_page_config(layout="wide")
playground()
