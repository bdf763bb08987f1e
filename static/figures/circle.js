import { lightArrows } from "../core/arrows.js";
import { defineFigure } from "../core/figure.js";

defineFigure("circle", lightArrows);
