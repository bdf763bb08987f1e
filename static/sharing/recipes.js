// A few lines of Python and of R that reproduce the selection's PCA, signs and flips included.
// Users' text goes only into string literals: JSON's are valid in both languages.

import { spreadsheetText } from "../core/saving.js";
import { DATA_FILE, hasEveryValue } from "./sheets.js";

/** @typedef {import("../core/table.js").Table} Table */

const SIGNS = "# Make each component's largest weight positive; the first wins a tie.";
const lines = (...parts) => `${parts.filter((part) => typeof part === "string").join("\n")}\n`;

/** @param {Table} table */
function ingredients(table) {
  const { model, features } = table;
  const saved = hasEveryValue(table);
  const quoted = (names) => names.map((name) => JSON.stringify(saved ? spreadsheetText(name) : name)).join(", ");
  return {
    saved,
    isMatrix: table.rowCount === null,
    fillsGaps: table.missing === "mean",
    file: JSON.stringify(saved ? DATA_FILE : table.name),
    source: saved
      ? '# Save "Data (CSV)" from the same menu, beside this file.'
      : "# The page does not hold the whole table. Change the reading line to suit your own copy of it.",
    analyzed: quoted(features),
    selected: quoted(model.used.map((feature) => features[feature])),
    count: model.available,
    flips: model.flips.filter((component) => component < model.available),
    standardized: model.standardized,
  };
}

/** @type {(table: Table) => string} */
export function pythonRecipe(table) {
  const { saved, isMatrix, fillsGaps, file, source, analyzed, selected, count, flips, standardized } =
    ingredients(table);
  const fromRows = [
    `table = pd.read_csv(${file})${saved ? "" : `[[${analyzed}]]`}`,
    !saved && (fillsGaps ? "table = table.fillna(table.mean())" : "table = table.dropna()"),
    "Z = table[features] - table[features].mean()",
    standardized && "Z = Z / Z.std().replace(0, 1)",
    "_, singular, T = np.linalg.svd(Z, full_matrices=False)",
    "eigenvalues = singular**2 / (len(Z) - 1)",
  ];
  const fromMatrix = [
    `C = pd.read_csv(${file}, index_col=0).loc[features, features].to_numpy()`,
    standardized && "C = C / np.sqrt(np.outer(C.diagonal(), C.diagonal()))",
    "_, eigenvalues, T = np.linalg.svd(C)",
  ];
  return lines(
    source,
    "import numpy as np\nimport pandas as pd\n",
    `features = [${selected}]`,
    ...(isMatrix ? fromMatrix : fromRows),
    "explained = eigenvalues / eigenvalues.sum()\n",
    SIGNS,
    `T = T[:${count}]`,
    "largest = (abs(T) >= abs(T).max(axis=1, keepdims=True) - 1e-9).argmax(axis=1)",
    "T *= np.sign(T[range(len(T)), largest])[:, None]",
    flips.length > 0 && `T[[${flips.join(", ")}]] *= -1  # flipped on the page`,
    '\nloadings = pd.DataFrame(T.T, index=features, columns=[f"PC{i + 1}" for i in range(len(T))])',
    !isMatrix && "scores = Z @ loadings",
    `print(explained, loadings${isMatrix ? "" : ", scores"}, sep="\\n\\n")`,
  );
}

/** @type {(table: Table) => string} */
export function rRecipe(table) {
  const { saved, isMatrix, fillsGaps, file, source, analyzed, selected, count, flips, standardized } =
    ingredients(table);
  const reading = `read.csv(${file}, check.names = FALSE, fileEncoding = "UTF-8-BOM"`;
  const filling = "table[] <- lapply(table, function(x) replace(x, is.na(x), mean(x, na.rm = TRUE)))";
  const fromRows = [
    `table <- ${reading})${saved ? "" : `[c(${analyzed})]`}`,
    !saved && (fillsGaps ? filling : "table <- na.omit(table)"),
    "X <- table[features]",
    standardized && "deviation <- sapply(X, sd)",
    `Z <- scale(X, scale = ${standardized ? "ifelse(deviation > 0, deviation, 1)" : "FALSE"})`,
    "fit <- prcomp(Z)",
    "eigenvalues <- fit$sdev^2",
    `loadings <- fit$rotation[, 1:${count}, drop = FALSE]`,
  ];
  const fromMatrix = [
    `C <- as.matrix(${reading}, row.names = 1))[features, features, drop = FALSE]`,
    `fit <- eigen(${standardized ? "cov2cor(C)" : "C"}, symmetric = TRUE)`,
    "eigenvalues <- fit$values",
    `loadings <- fit$vectors[, 1:${count}, drop = FALSE]`,
    `dimnames(loadings) <- list(features, paste0("PC", 1:${count}))`,
  ];
  return lines(
    source,
    `features <- c(${selected})`,
    ...(isMatrix ? fromMatrix : fromRows),
    "explained <- eigenvalues / sum(eigenvalues)\n",
    SIGNS,
    "signs <- apply(loadings, 2, function(w) sign(w[abs(w) >= max(abs(w)) - 1e-9][1]))",
    flips.length > 0 && `flipped <- c(${flips.map((pc) => pc + 1).join(", ")})  # on the page`,
    flips.length > 0 && "signs[flipped] <- -signs[flipped]",
    'loadings <- sweep(loadings, 2, signs, "*")\n',
    !isMatrix && "scores <- Z %*% loadings",
    `print(explained)\nprint(loadings)${isMatrix ? "" : "\nprint(head(scores))"}`,
  );
}
