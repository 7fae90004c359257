% Set variables become arrays of Booleans.
include "nosets.mzn";

% Where a constraint need only follow from its Boolean, the solver is spared the converse. A
% comparison with a constant costs it nothing either way, so those stay fully reified.
predicate int_lin_eq_imp(array[int] of int: a, array[int] of var int: x, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: a, array[int] of var int: x, int: c, var bool: r);
predicate int_lin_le_imp(array[int] of int: a, array[int] of var int: x, int: c, var bool: r);
