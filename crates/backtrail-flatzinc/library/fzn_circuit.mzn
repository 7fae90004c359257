predicate backtrail_circuit(array[int] of var int: x, int: first);

% In MiniZinc no node may follow itself, even if it is the only one.
predicate fzn_circuit(array[int] of var int: x) =
    if length(x) <= 1 then length(x) = 0 else backtrail_circuit(x, min(index_set(x))) endif;
