import { defineFigure } from "#charts/scripts/figure.js";
import { lightArrows } from "../arrows.js";

defineFigure("circle", lightArrows);
