#include <openssl/evp.h>

#include "log/codec/base64.h"
#include "tests/support/test.h"

TEST(every_length_is_written_as_libcrypto_does_and_read_back)
{
    struct random random = {1};
    unsigned char bytes[100], wanted[140];
    for (size_t size = 1; size <= sizeof bytes; size++) {
        for (size_t i = 0; i < size; i++)
            bytes[i] = (unsigned char)random_below(&random, 256);
        EVP_EncodeBlock(wanted, bytes, (int)size);
        struct buffer text = {0}, back = {0};
        base64_encode(bytes, size, &text);
        ck_assert_str_eq(buffer_text(&text), (const char *)wanted);
        buffer_add_text(&text, "\r\n");
        ck_assert(base64_decode(text.bytes, text.size, &back));
        ck_assert_uint_eq(back.size, size);
        ck_assert_mem_eq(back.bytes, bytes, size);
        buffer_free(&text);
        buffer_free(&back);
    }
}

TEST(anything_else_is_refused)
{
    static const char *const texts[] = {"Zg",       "Zg=",  "Z===",    "====", "Zg=a",
                                        "Zg==Zg==", "!m9v", "Zm9\xff", "Zm 9", "Zm-_"};
    struct buffer bytes = {0};
    for (size_t i = 0; i < LENGTH(texts); i++)
        ck_assert_msg(!base64_decode(texts[i], strlen(texts[i]), &bytes), "%s", texts[i]);
    buffer_free(&bytes);
}
