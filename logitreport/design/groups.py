from logitreport.design.by_group import (
    SMALLEST_GROUP,
    all_too_small,
    find_groups,
    group_sizes,
    group_table,
)

__all__ = ["SMALLEST_GROUP", "all_too_small", "find_groups", "group_sizes", "group_table"]
