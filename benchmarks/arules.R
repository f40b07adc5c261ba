# Rscript arules.R evaluate|recommend TRAINING MIN_COUNT BASKETS
# Prints the seconds that the job alone took, and its answer.
suppressMessages(library(arules))
words <- commandArgs(trailingOnly = TRUE)

baskets_of <- function(file) {
  rows <- strsplit(readLines(file), " ", fixed = TRUE)
  items <- new("ngCMatrix", i = as.integer(unlist(rows)), p = c(0L, cumsum(lengths(rows))),
               Dim = c(1000L, length(rows)))
  new("transactions", data = items, itemInfo = data.frame(labels = as.character(0:999)))
}

evaluate <- function(rules, baskets) {
  measures <- c("support", "confidence", "lift")
  found <- interestMeasure(rules, measures, transactions = baskets, reuse = FALSE)
  sum(round(found$support * length(baskets)))
}

# The five most confident new items for each basket. Pairs of a basket and an item are one number.
recommend <- function(rules, baskets) {
  rules <- sort(subset(rules, lift > 1), by = "confidence")
  pairs <- function(matrix, item) 1000 * rep(seq_len(ncol(matrix)), diff(matrix@p)) + item
  fired <- is.subset(lhs(rules), baskets)
  offers <- unique(pairs(fired, rhs(rules)@data@i[fired@i + 1]))
  offers <- offers[!offers %in% pairs(baskets@data, baskets@data@i)]
  length(offers[sequence(rle(offers %/% 1000)$lengths) <= 5])
}

training <- baskets_of(words[2])
thresholds <- list(support = (as.integer(words[3]) - 0.5) / length(training),
                   confidence = 0.8 - 1e-9, minlen = 2, maxtime = 0)
rules <- apriori(training, thresholds, control = list(verbose = FALSE))
baskets <- baskets_of(words[4])
seconds <- system.time(answer <- get(words[1])(rules, baskets))[["elapsed"]]
cat(seconds, format(answer, scientific = FALSE))
