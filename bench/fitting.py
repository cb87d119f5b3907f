"""The split into training and held-out rows, and the logistic regression that the weights in the code come from."""

import hashlib

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def is_held_out(key: str) -> bool:
    return hashlib.sha256(key.encode()).digest()[0] % 2 == 0


def chance(weights: list[float], signals: list[float]) -> float:
    return float(1 / (1 + np.exp(-np.dot(weights, [1, *signals]))))


def fit(examples: list[list[list[float]]], labels: list[bool]) -> list[float]:
    """The intercept and the weights. An example may have several rows of signals, and then goes by its highest."""
    signals = np.array([[1, *row] for example in examples for row in example])
    owner = np.repeat(np.arange(len(examples)), [len(example) for example in examples])
    weights: Floats = np.zeros(signals.shape[1])
    steps: Floats = np.full(signals.shape[1], 1e-8)
    for _ in range(20_000):
        odds = np.exp(np.clip(3 * signals @ weights, -200, 200))
        total = np.bincount(owner, odds)  # its logarithm, over 3, is a smooth maximum
        error = 1 / (1 + total ** (-1 / 3)) - np.array(labels)
        gradient = signals.T @ (error[owner] * odds / total[owner]) + 0.6 * np.r_[0, weights[1:]]
        steps += gradient**2
        weights -= 0.3 * gradient / np.sqrt(steps)
    return [round(float(weight), 2) for weight in weights]


def calibration_error(chances: list[float], labels: list[bool]) -> float:
    """The mean distance between a chance and the share of true labels, over five bands."""
    bands = np.minimum(4, (np.array(chances) * 5).astype(int))
    return float(np.abs(np.bincount(bands, np.array(chances) - np.array(labels))).sum() / len(chances))
