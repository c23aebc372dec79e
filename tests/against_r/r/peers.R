# The code in this folder is general where R's packages are not. Where one of them can answer,
# the two must agree, or no expected value is written.

local({
  data <- read_table(data_path("patients"))
  column <- function(case, table, key) sapply(answers[[case]][[table]], `[[`, key)
  logit <- function(case) glm(as.formula(cases[[case]]$spec$formula), binomial, data, epsilon = 1e-13)
  errors <- function(covariance) sqrt(diag(covariance))

  agree(column("binary-robust", "coefficients", "std_error"), errors(sandwich::vcovCL(logit("binary-robust"))))
  agree(
    column("binary-clustered", "coefficients", "std_error"),
    errors(sandwich::vcovCL(logit("binary-clustered"), data$site))
  )
  weighted <- glm(cured ~ age + smoker, quasibinomial, data, weights = weight, epsilon = 1e-13)
  agree(column("binary-weighted", "coefficients", "std_error"), errors(sandwich::vcovCL(weighted)))
  ordered <- MASS::polr(factor(grade) ~ log(dose) + arm, data, Hess = TRUE, control = list(reltol = 1e-14))
  agree(
    column("ordinal-clustered", "coefficients", "std_error")[4:6],
    errors(sandwich::vcovCL(ordered, data$site))[1:3], 1e-4
  )

  design <- survey::svydesign(~site, strata = ~stage, weights = ~weight, data = data, nest = TRUE)
  surveyed <- survey::svyolr(factor(grade) ~ log(dose) + arm, subset(design, age > 30), control = list(reltol = 1e-14))
  agree(column("ordinal-survey", "coefficients", "std_error")[4:6], errors(vcov(surveyed))[1:3], 1e-3)

  three_way <- logit("three-way-wald")
  agree(column("three-way-likelihood-ratio", "term_tests", "statistic"), car::Anova(three_way)[[1]])
  agree(
    column("three-way-wald", "term_tests", "statistic"),
    car::Anova(three_way, test.statistic = "Wald", vcov. = sandwich::vcovCL(three_way))$Chisq
  )
  nominal <- nnet::multinom(route ~ age * sex + smoker, data, reltol = 1e-14, trace = FALSE)
  agree(column("nominal-interaction", "term_tests", "statistic"), car::Anova(nominal)[[1]], 1e-4)

  penalised <- logistf::logistf(cured ~ ward + age, data)
  scaled <- function(limits) exp(limits[-1] * c(1, 1, 10))
  agree(column("firth-separated", "odds_ratios", "ci_low"), scaled(penalised$ci.lower), 1e-4)
  agree(column("firth-separated", "odds_ratios", "ci_high"), scaled(penalised$ci.upper), 1e-4)
  agree(column("firth-separated", "odds_ratios", "p_value"), penalised$prob[-1], 1e-4)
  refitted <- coef(logistf::logistf(cured ~ ward + age, data, flic = TRUE))
  agree(answers[["firth-separated"]]$predictions[[1]]$p_1, plogis(sum(refitted * c(1, 0, 0, 12))), 1e-4)

  straight <- logit("bends-binary")
  data$hinges <- pmax(outer(data$age, quantile(data$age, c(0.25, 0.75)), `-`), 0)
  bent <- glm(relapse ~ age + sex + hinges, binomial, data)
  agree(
    log(answers[["bends-binary"]]$checks[[1]]$facts$variables[[1]]$p_value),
    log(anova(straight, bent, test = "Rao")[2, "Pr(>Chi)"]), 1e-4
  )
  inflation <- car::vif(lm(as.formula(cases$inflation$spec$formula), data))
  agree(answers$inflation$checks[[1]]$facts$largest, max(inflation[, 3]^2))
})
