# Covariances from scores, and the degrees of freedom of some constraints (rows of `held`).

sandwich <- function(model, bread, scores) {
  if (!is.null(design <- model$survey)) {
    options(survey.lonely.psu = "adjust")
    whole <- matrix(0, nrow(design), ncol(scores))
    whole[match(model$rows$place, design$variables$place), ] <- scores
    return(survey::svyrecvar(whole %*% bread, design$cluster, design$strata, design$fpc))
  }
  sums <- rowsum(scores, model$cluster %or% seq_along(model$y))
  bread %*% crossprod(sums) %*% bread * nrow(sums) / (nrow(sums) - 1)
}

design_df <- function(model) {
  if (is.null(c(model$spec$cluster, model$spec$strata))) return(Inf)
  if (is.null(model$survey)) return(length(unique(model$cluster)) - 1)
  survey::degf(model$survey[model$survey$variables$place %in% model$rows$place, ])
}

matrix_power <- function(m, power) {
  parts <- eigen(m, symmetric = TRUE)
  parts$vectors %*% (ifelse(parts$values > 1e-7, parts$values^power, 0) * t(parts$vectors))
}

# Bell and McCaffrey (2002), with Tipton and Pustejovsky's (2015) degrees of freedom.
bias_reduced <- function(model, beta, bread) {
  half <- t(chol(bread))
  members <- split(seq_along(model$y), model$cluster)
  leverages <- lapply(members, function(rows) {
    own <- modifyList(model, list(weight = model$weight * (seq_along(model$y) %in% rows)))
    t(half) %*% observed_information(own, beta) %*% half
  })
  stretches <- lapply(leverages, function(k) matrix_power(diag(length(beta)) - k, -0.5))
  sums <- rowsum(scores(model, beta), model$cluster) %*% half
  restored <- sapply(seq_along(members), function(i) stretches[[i]] %*% sums[i, ])
  df <- function(held) {
    if (anyNA(held) || all(held == 0)) return(Inf)
    unit <- held %*% half
    unit <- solve(t(chol(tcrossprod(unit))), unit)
    a <- lapply(stretches, function(s) s %*% t(unit))
    total <- 0
    for (i in seq_along(a)) for (j in seq_along(a)) {
      between <- t(a[[i]]) %*% ((i == j) * leverages[[i]] - leverages[[i]] %*% leverages[[j]]) %*% a[[j]]
      total <- total + sum(between * t(between)) + sum(diag(between))^2
    }
    nrow(held) * (nrow(held) + 1) / total
  }
  list(covariance = half %*% tcrossprod(restored) %*% t(half), df = df)
}

critical <- function(fit, g) qt((1 + fit$model$spec$confidence %or% 0.95) / 2, fit$df(rbind(g)))

# Hotelling's F where `strict`, and otherwise the plain one.
wald_p_value <- function(fit, statistic, held, strict = fit$model$reduced) {
  df <- fit$df(held)
  lost <- strict * (nrow(held) - 1)
  pf(statistic / nrow(held) * (1 - lost / df), nrow(held), df - lost, lower.tail = FALSE)
}
