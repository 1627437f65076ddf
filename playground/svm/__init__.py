"""The maths. NumPy in, NumPy out.

Short names, used everywhere:

X      points, shape (n, 2)
y      labels, +1 or −1, shape (n,)
w, b   the score is f(x) = w·x + b
alpha  the dual multipliers α
slack  ξ = max(0, 1 − y·f(x)), which is also the hinge loss
C      the price of one unit of slack; None is the hard margin
"""
