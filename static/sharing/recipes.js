// A few lines of Python and of R that reproduce the selection's PCA, signs and flips included.
// Users' text goes only into string literals: JSON's are valid in both languages.

import { gettext } from "../core/language.js";
import { spreadsheetText } from "../core/saving.js";
import { DATA_FILE, hasEveryValue } from "./sheets.js";

/** @import { Store } from "../core/store.js" */

/** @type {(text: string) => string} on one line, whatever a translation holds */
const comment = (text) => `# ${text.replace(/\s+/g, " ")}`;

const SIGNS = comment(gettext("Make each component's largest weight positive; the first wins a tie."));
// Translators: A comment in code, on the components whose signs the reader has reversed.
const FLIPPED = comment(gettext("flipped on the page"));

/** @param {(string | false)[]} parts */
const lines = (...parts) => `${parts.filter((part) => typeof part === "string").join("\n")}\n`;

/** @type {(operator: string, power: number) => string} */
const raised = (operator, power) => (power === 1 ? "" : ` ${operator} ${power}`);

/** @param {Store} store */
function ingredients({ dataset, model, pack }) {
  const { features } = dataset;
  const saved = hasEveryValue(dataset);
  /** @param {string[]} names */
  const quoted = (names) => names.map((name) => JSON.stringify(saved ? spreadsheetText(name) : name)).join(", ");
  return {
    saved,
    isMatrix: dataset.rowCount === null,
    fillsGaps: dataset.fillsGaps,
    file: JSON.stringify(saved ? DATA_FILE : dataset.name),
    source: saved
      ? comment(gettext('Save "Data (CSV)" from the same menu, beside this file.'))
      : comment(
          gettext("The page does not hold the whole table. Change the reading line to suit your own copy of it."),
        ),
    analyzed: quoted(features),
    selected: quoted(model.used.map((feature) => features[feature])),
    count: model.available,
    flips: model.flips.filter((component) => component < model.available),
    power: model.scaling.power,
    tie: pack.tie,
  };
}

/** @type {(store: Store) => string} */
export function pythonRecipe(store) {
  const { saved, isMatrix, fillsGaps, file, source, analyzed, selected, count, flips, power, tie } = ingredients(store);
  const fromRows = [
    `table = pd.read_csv(${file})${saved ? "" : `[[${analyzed}]]`}`,
    !saved && (fillsGaps ? "table = table.fillna(table.mean())" : "table = table.dropna()"),
    "Z = table[features] - table[features].mean()",
    power > 0 && `Z = Z / Z.std().replace(0, 1)${raised("**", power)}`,
    "_, singular, T = np.linalg.svd(Z, full_matrices=False)",
    "eigenvalues = singular**2 / (len(Z) - 1)",
  ];
  const fromMatrix = [
    `C = pd.read_csv(${file}, index_col=0).loc[features, features].to_numpy()`,
    power > 0 && `C = C / np.sqrt(np.outer(C.diagonal(), C.diagonal()))${raised("**", power)}`,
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
    `largest = (abs(T) >= abs(T).max(axis=1, keepdims=True) - ${tie}).argmax(axis=1)`,
    "T *= np.sign(T[range(len(T)), largest])[:, None]",
    flips.length > 0 && `T[[${flips.join(", ")}]] *= -1  ${FLIPPED}`,
    '\nloadings = pd.DataFrame(T.T, index=features, columns=[f"PC{i + 1}" for i in range(len(T))])',
    !isMatrix && "scores = Z @ loadings",
    `print(explained, loadings${isMatrix ? "" : ", scores"}, sep="\\n\\n")`,
  );
}

/** @type {(store: Store) => string} */
export function rRecipe(store) {
  const { saved, isMatrix, fillsGaps, file, source, analyzed, selected, count, flips, power, tie } = ingredients(store);
  const reading = `read.csv(${file}, check.names = FALSE, fileEncoding = "UTF-8-BOM"`;
  const scaledMatrix = { 0: "C", 1: "cov2cor(C)" }[power] ?? `C / sqrt(outer(diag(C), diag(C)))^${power}`;
  const filling = "table[] <- lapply(table, function(x) replace(x, is.na(x), mean(x, na.rm = TRUE)))";
  const fromRows = [
    `table <- ${reading})${saved ? "" : `[c(${analyzed})]`}`,
    !saved && (fillsGaps ? filling : "table <- na.omit(table)"),
    "X <- table[features]",
    power > 0 && `deviation <- sapply(X, sd)${raised("^", power)}`,
    `Z <- scale(X, scale = ${power > 0 ? "ifelse(deviation > 0, deviation, 1)" : "FALSE"})`,
    "fit <- prcomp(Z)",
    "eigenvalues <- fit$sdev^2",
    `loadings <- fit$rotation[, 1:${count}, drop = FALSE]`,
  ];
  const fromMatrix = [
    `C <- as.matrix(${reading}, row.names = 1))[features, features, drop = FALSE]`,
    `fit <- eigen(${scaledMatrix}, symmetric = TRUE)`,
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
    `signs <- apply(loadings, 2, function(w) sign(w[abs(w) >= max(abs(w)) - ${tie}][1]))`,
    flips.length > 0 && `flipped <- c(${flips.map((pc) => pc + 1).join(", ")})  ${FLIPPED}`,
    flips.length > 0 && "signs[flipped] <- -signs[flipped]",
    'loadings <- sweep(loadings, 2, signs, "*")\n',
    !isMatrix && "scores <- Z %*% loadings",
    `print(explained)\nprint(loadings)${isMatrix ? "" : "\nprint(head(scores))"}`,
  );
}
