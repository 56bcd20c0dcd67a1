# A coefficient times a known value of each tie.

covariate_terms <- function() {
  list(
    edgecov = new_term("covariate", pair_arguments, values = read_pair_covariate),
    nodematch = actor_term(
      function(sender, receiver, term) sender == receiver & sender == term$level %||% sender,
      function(attr, diff = FALSE) list(x = attr, diff = check_flag(diff)),
      categories = TRUE
    ),
    absdiff = actor_term(
      function(sender, receiver, term) abs(sender - receiver)^term$pow,
      function(attr, pow = 1) {
        pow <- check_number(pow, min = 0, open = TRUE)
        list(x = attr, pow = pow, stem = paste0("absdiff", if (pow != 1) pow))
      }
    ),
    nodecov = actor_term(function(sender, receiver, term) sender + receiver),
    nodeocov = actor_term(function(sender, receiver, term) sender, directed = TRUE),
    nodeicov = actor_term(function(sender, receiver, term) receiver, directed = TRUE)
  )
}

pair_arguments <- function(x, attrname = NULL, directed = NULL, others = c("refuse", "drop")) {
  list(
    x = x, attrname = check_column_name(attrname),
    directed = check_flag(directed, allow_null = TRUE),
    others = check_choice(others, c("refuse", "drop"))
  )
}

# A covariate that `combine`s two actors' values, which are numbers unless they are `categories`.
actor_term <- function(combine, arguments = function(attr) list(x = attr), categories = FALSE,
                       ...) {
  values <- function(term, data, net) read_node_covariate(term, data, net, combine, categories)
  new_term("covariate", arguments, values = values, of_actors = TRUE, ...)
}
