predicate backtrail_disjunctive_strict(array[int] of var int: s, array[int] of var int: d);

predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
    backtrail_disjunctive_strict(s, d);
