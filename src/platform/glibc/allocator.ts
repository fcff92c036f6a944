import koffi from 'koffi';

const [M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX] = [-1, -3, -8];

/**
 * Once it has freed one frame, glibc keeps every later block of that size for itself: 100 MB in a server. Fixed
 * thresholds make it hand those back, and the function that this gives hands back the gaps between smaller ones.
 * Throws where the C library is another.
 */
export function stopHoarding(): () => void {
  const libc = koffi.load('libc.so.6');
  const [mallopt, trim] = [libc.func('int mallopt(int, int)'), libc.func('int malloc_trim(size_t)')];
  mallopt(M_MMAP_THRESHOLD, 128 * 1024);
  mallopt(M_TRIM_THRESHOLD, 1024 * 1024);
  mallopt(M_ARENA_MAX, 2);
  return () => void trim(0);
}
