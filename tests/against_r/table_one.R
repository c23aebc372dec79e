# Writes table_one.json: Rscript tests/against_r/table_one.R, from the project's folder.
# The mother's weight stands in for a sampling weight.
suppressMessages(library(survey))
births <- read.csv("tests/reference/core/birthweight/data.csv")
quartiles <- c(0.25, 0.5, 0.75)

number <- function(name, rows, weighted) {
  x <- rows[[name]]
  if (!weighted) return(list(mean = mean(x), sd = sd(x), quartiles = unname(quantile(x, quartiles))))
  design <- svydesign(~1, weights = ~lwt, data = rows)
  term <- reformulate(name)
  list(mean = unname(coef(svymean(term, design))), sd = sqrt(as.numeric(svyvar(term, design))),
       quartiles = unname(coef(svyquantile(term, design, quartiles))))
}

shares <- function(name, rows, weighted) {
  weights <- if (weighted) rows$lwt else rep(1, nrow(rows))
  sums <- xtabs(weights ~ factor(rows[[name]], sort(unique(births[[name]]))))
  c(prop.table(sums))
}

# Yang and Dalton (2012), with the first level left out.
category_gap <- function(p, q) {
  spread <- function(s) (diag(s) - outer(s, s))[-1, -1, drop = FALSE]
  sqrt(mahalanobis(p[-1], q[-1], (spread(p) + spread(q)) / 2))
}
number_gap <- function(a, b) abs(a$mean - b$mean) / sqrt((a$sd^2 + b$sd^2) / 2)

table_one <- function(by, weighted) {
  columns <- c(list(all = births), split(births, births[[by]]))
  trait <- function(name) {
    is_number <- name %in% c("age", "lwt")
    each <- lapply(columns, if (is_number) number else shares, name = name, weighted = weighted)
    gap <- if (is_number) number_gap else category_gap
    gaps <- combn(each[-1], 2, function(pair) gap(pair[[1]], pair[[2]]))
    list(columns = lapply(each, as.list), difference = max(gaps))
  }
  sapply(setdiff(c("age", "lwt", "race", "smoke", "ht"), by), trait, simplify = FALSE)
}

answers <- list(
  smoke = table_one("smoke", FALSE), race = table_one("race", FALSE), low = table_one("low", FALSE),
  "smoke weighted" = table_one("smoke", TRUE), "race weighted" = table_one("race", TRUE)
)
jsonlite::write_json(answers, "tests/against_r/table_one.json", auto_unbox = TRUE, digits = 10)
