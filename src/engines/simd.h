/* The few operations that the two builds of the kernels spell differently. */
#pragma once

#include "system/numbers.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the kernels need a little-endian CPU");

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")
#define ROLLED _Pragma("GCC unroll 1")

#ifdef KERNEL_AVX2

#include <immintrin.h>

#define VARIANT(name) name##_avx2
enum { WIDTH = 32 };
typedef uint8_t bytes __attribute__((vector_size(WIDTH), may_alias));

INLINE bytes least(bytes x, bytes y)
{
    return (bytes)_mm256_min_epu8((__m256i)x, (__m256i)y);
}

/* Bit i is the top bit of byte i. */
INLINE uint32_t top_bits(bytes x)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)x);
}

INLINE uint8_t least_byte(bytes x)
{
    __m128i half =
        _mm_min_epu8(_mm256_castsi256_si128((__m256i)x), _mm256_extracti128_si256((__m256i)x, 1));
    half = _mm_min_epu8(half, _mm_srli_epi16(half, 8));
    return (uint8_t)_mm_cvtsi128_si32(_mm_minpos_epu16(half));
}

#else

#define VARIANT(name) name##_portable
enum { WIDTH = 16 };
typedef uint8_t bytes __attribute__((vector_size(WIDTH), may_alias));

INLINE bytes least(bytes x, bytes y)
{
    uint8_t out[WIDTH];
    for (unsigned i = 0; i < WIDTH; i++)
        out[i] = MIN(x[i], y[i]);
    memcpy(&x, out, WIDTH);
    return x;
}

INLINE uint32_t top_bits(bytes x)
{
    typedef uint64_t halves __attribute__((vector_size(WIDTH)));
    const halves tops = (halves)x & 0x8080808080808080u;
    const uint64_t gather = 0x0002040810204081u;
    return (uint32_t)(tops[0] * gather >> 56 | tops[1] * gather >> 56 << 8);
}

INLINE uint8_t least_byte(bytes x)
{
    uint8_t out = UINT8_MAX;
    for (unsigned i = 0; i < WIDTH; i++)
        out = MIN(out, x[i]);
    return out;
}

#endif
