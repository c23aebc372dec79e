# R's answer to one case: a spec, its data, and the parts of results.json that are asked for.

for (part in c("model", "likelihood", "variance", "fit", "effects", "chances", "checks")) {
  source(file.path(here, "r", paste0(part, ".R")))
}

read_table <- function(path) read.csv(path, na.strings = "")

check <- function(code, facts) list(checks = list(list(code = code, facts = facts)))

answer <- function(case, data, new_rows = NULL) {
  if (isTRUE(case$in_batches)) {
    data$batch <- seq_len(nrow(data))
    case$spec$cluster <- "batch"
  }
  model <- build_model(case$spec, data)
  separated <- is_separated(model)
  if (separated && model$family == "ordinal") return(list(separated = TRUE))
  fit <- fit_model(model, separated || identical(case$spec$method, "firth"))
  fit$for_chances <- for_chances(fit)
  weighted <- !is.null(case$spec$sampling_weights)
  part <- function(name) switch(name,
    unadjusted = list(odds_ratios = Map(function(a, b) c(a, b["unadjusted"]), odds_ratios(fit), unadjusted(fit))),
    fit = list(fit = fit_statistics(fit)),
    predictions = list(predictions = predictions(fit, new_rows)),
    inverse_predictions = list(inverse_predictions = each(case$groups, function(given) inverse_predictions(fit, given))),
    brant = list(proportional_odds = proportional_odds(fit, with_nominal = FALSE)),
    score_test = list(proportional_odds = score_test(fit)),
    brant_and_nominal = list(proportional_odds = proportional_odds(fit, with_nominal = TRUE)),
    bends = check("nonlinearity", bends(fit, case$bending)),
    influence = check("influence", influence(fit)),
    collinearity = check("collinearity", collinearity(fit)),
    lack_of_fit = check("lack-of-fit", lack_of_fit(fit)),
    overdispersion = check("overdispersion", overdispersion(fit, data)),
    setNames(list(get(name)(fit)), name)
  )
  c(
    list(
      method = if (fit$is_firth) "firth" else "ml", n = length(model$y),
      log_likelihood = if (weighted) NA else log_likelihood(model, fit$beta)
    ),
    each(unlist(case$ask), part)
  )
}

# One line for each answer.
write_answers <- function(answers, path) {
  lines <- sapply(answers, jsonlite::toJSON, auto_unbox = TRUE, digits = I(8), na = "null")
  writeLines(c("{", paste0(encodeString(names(answers), quote = '"'), ": ", lines, collapse = ",\n"), "}"), path)
}
