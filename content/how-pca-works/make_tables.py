"""Writes this lesson's made-up tables. Each is seeded, so running it again changes nothing."""

from pathlib import Path

import numpy as np
import pandas as pd


def turned(points: np.ndarray, degrees: float, plane: tuple[int, int] = (0, 1)) -> np.ndarray:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    result = points.copy()
    result[:, plane] = points[:, plane] @ np.array([[cosine, sine], [-sine, cosine]])
    return result


def arc(x: float, y: float, across: float, up: float, start: float, end: float) -> np.ndarray:
    angles = np.radians(np.linspace(start, end, 40))
    return np.column_stack([x + across * np.cos(angles), y + up * np.sin(angles)])


def word(random: np.random.Generator) -> pd.DataFrame:
    """Three letters, each point pushed forward or back so that they can be read only from straight ahead."""
    strokes = [
        (np.array([(0, 0), (0, 3), *arc(0.8, 2.15, 1, 0.85, 90, -90), (0, 1.3)]), 190),
        (arc(3.9, 1.5, 1.35, 1.5, 45, 315), 170),
        (np.array([(5.5, 0), (6.7, 3), (7.9, 0)]), 160),
        (np.array([(5.9, 0.95), (7.5, 0.95)]), 40),
    ]
    parts = []
    for corners, count in strokes:
        walked = np.r_[0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum()]
        parts.append(np.column_stack([np.interp(np.linspace(0, walked[-1], count), walked, c) for c in corners.T]))
    flat = np.vstack(parts)
    points = np.column_stack([flat + random.normal(0, 0.06, flat.shape), random.uniform(-1.3, 1.3, len(flat))])
    # With its columns uncorrelated, the word lies level in the plane of PC1 and PC2.
    basis, factor = np.linalg.qr(points - points.mean(axis=0))
    points = turned(turned(turned(basis * factor.diagonal(), 30, (1, 2)), 25, (0, 2)), 20)
    return pd.DataFrame(points.round(2), columns=["x", "y", "z"])


def logs(random: np.random.Generator) -> pd.DataFrame:
    length = random.normal(1.70, 0.10, 80)
    weight = 70 + 75 * (length - 1.70) + random.normal(0, 8, 80)
    return pd.DataFrame({"length": length.round(2), "weight": weight.round(1)})


def typo(random: np.random.Generator) -> pd.DataFrame:
    """Leaves, with the last one's width ten times too large."""
    length = random.normal(8, 1.7, 40)
    width = (0.3 * length + random.normal(0, 0.35, 40)).round(1)
    length[-1], width[-1] = 4.4, 1.5 * 10
    return pd.DataFrame({"length": length.round(1), "width": width})


def curve(random: np.random.Generator) -> pd.DataFrame:
    angles = np.radians(np.linspace(0, 450, 150))
    radii = 1 + angles / 3
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]) + random.normal(0, 0.07, (150, 2))
    return pd.DataFrame(points.round(2), columns=["x", "y"]).assign(part=np.repeat(["inner", "middle", "outer"], 50))


def lanes(random: np.random.Generator) -> pd.DataFrame:
    points = np.column_stack([random.normal(0, 2, 140), np.repeat([-0.65, 0.65], 70) + random.normal(0, 0.18, 140)])
    return pd.DataFrame(turned(points, 30).round(2), columns=["x", "y"]).assign(group=np.repeat(["A", "B"], 70))


def write(folder: Path) -> None:
    for make in (word, logs, typo, curve, lanes):
        make(np.random.default_rng(1)).to_csv(folder / f"{make.__name__}.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    write(Path(__file__).parent)
