/* msgpack-c's packers, made from its template so that they write straight to memory: through its
 * usual callback, each byte of an event would cost a call. `pack_uint32(&at, 7)`, `pack_map`,
 * `pack_str` and the rest write the shortest form at `at` and move it on. The caller has made room.
 * A file that includes this cannot also include <msgpack.h>. */
#ifndef LOG_CODEC_PACK_H
#define LOG_CODEC_PACK_H

#include <msgpack/pack_define.h>
#include <msgpack/timestamp.h>

/* The most that a number, or the head of a text, an array or a map, can take. */
enum { PACK_HEAD_BYTES = 9 };

static inline int pack_append(char **at, const void *bytes, size_t size)
{
    memcpy(*at, bytes, size);
    *at += size;
    return 0;
}

#define msgpack_pack_inline_func(name) static inline int pack##name
#define msgpack_pack_user char **
#define msgpack_pack_append_buffer(at, bytes, size) return pack_append(at, bytes, size)
#include <msgpack/pack_template.h>

#endif
