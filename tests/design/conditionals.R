# Writes conditionals.json: Rscript conditionals.R, in this folder.
n <- 1:60
d <- data.frame(
  x = ifelse(n %% 5 == 0, NA, (n * 7) %% 11 - 3),
  z = ifelse(n %% 8 == 0, NA, (n * 3) %% 7),
  g = ifelse(n %% 7 == 0, NA, c("a", "b", "c")[n %% 3 + 1]),
  k = 10^(n %% 4),
  y = as.integer((n * n) %% 13 < 5)
)
formulas <- c(
  'I(g == "b" | x > 2)', 'I(g == "b" & x > 0)', 'I(x > 2 | z > 3) + I(x > 0 & z > 1)',
  'I(g == "b" | x > 2) + x', 'is.na(x) + z', 'ifelse(is.na(x), 0, x) + is.na(x)',
  'ifelse(is.na(g), "none", g)', 'is.na(g) + ifelse(is.na(g), FALSE, g == "a")',
  'ifelse(x > 0, log(x), 0)', 'ifelse(z == 6, NA, z)',
  'pmin(x, 3)', 'pmax(x, z, 1, na.rm = TRUE)', 'as.numeric(x > 1)', 'round(x / 2)',
  'I(log(k, 10) >= 3)', 'x:z + x:g', 'g:x + g:I(z > 2)'
)
fits <- lapply(formulas, function(right) {
  fit <- suppressWarnings(glm(as.formula(paste("y ~", right)), binomial, d))
  list(right = right, n = nobs(fit), log_likelihood = as.numeric(logLik(fit)))
})
jsonlite::write_json(list(data = d, fits = fits), "conditionals.json",
  dataframe = "columns", na = "null", auto_unbox = TRUE, digits = 10
)
