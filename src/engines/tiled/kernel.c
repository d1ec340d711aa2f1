#include "engines/tiled/kernel.h"

#include "system/machine.h"

const struct kernel *kernel_get(hanoi_kernel variant)
{
    static const struct kernel portable = {sow_portable, advance_portable, find_seeds_portable,
                                           search_leaves_portable, fill_leaf_portable};
#ifdef __x86_64__
    static const struct kernel avx2 = {sow_avx2, advance_avx2, find_seeds_avx2, search_leaves_avx2,
                                       fill_leaf_avx2};
    if (variant == HANOI_KERNEL_AVX2 && machine_has_avx2())
        return &avx2;
#endif
    return variant == HANOI_KERNEL_PORTABLE ? &portable : NULL;
}
