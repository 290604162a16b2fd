package dev.skep.runtime.function.binary;

import dev.skep.runtime.function.Binding;
import dev.skep.runtime.function.Example;
import dev.skep.runtime.function.Family;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.Scalar;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.value.Slice;
import dev.skep.runtime.vector.BytesBuilder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Set;
import java.util.zip.CRC32;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.SecretKeySpec;

/** Checksums, digests and ciphers, of strings or of bytes. */
@Family("Encodings, hashes and masks")
public final class CryptoFunctions {
    private CryptoFunctions() {}

    @Scalar(usage = "crc32(text or bytes)", doc = "The CRC-32 checksum.")
    @Example(sql = "crc32('a')", result = "3904355907")
    public static Binding crc32(Invocation call) {
        return call.takes(bytes(call.requireCount(1), 0))
                .returns(DataType.BIGINT)
                .loop(CryptoFunctions.class, "checksum");
    }

    public static long checksum(Slice bytes, CRC32 checksum) {
        checksum.reset();
        checksum.update(bytes.data(), bytes.start(), bytes.length());
        return checksum.getValue();
    }

    @Scalar(usage = "md5(text or bytes)", doc = "The MD5 digest, in hexadecimal.")
    @Example(sql = "md5('a')", result = "0cc175b9c0f1b6a831c399e269772661")
    public static Binding md5(Invocation call) {
        return digest(call.requireCount(1), "MD5");
    }

    @Scalar(
            name = {"sha1", "sha"},
            usage = "sha1(text or bytes)",
            doc = "The SHA-1 digest, in hexadecimal.")
    @Example(sql = "sha1('a')", result = "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8")
    public static Binding sha1(Invocation call) {
        return digest(call.requireCount(1), "SHA-1");
    }

    @Scalar(
            usage = "sha2(text or bytes, bits)",
            doc =
                    "The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal. 0 means 256, and any other size gives NULL.")
    @Example(sql = "substr(sha2('a', 256), 1, 8)", result = "ca978112")
    public static Binding sha2(Invocation call) {
        call.requireCount(2).require(1, Kind::isInteger, "a constant integer");
        long bits = call.constant(1) == null ? -1 : call.constantInteger(1);
        Binding.Builder signature = call.takes(bytes(call, 0), call.type(1)).returns(DataType.STRING);
        return Set.of(0L, 224L, 256L, 384L, 512L).contains(bits)
                ? signature.loop(
                        CryptoFunctions.class, "writeSizedDigest", algorithm("SHA-" + (bits == 0 ? 256 : bits)))
                : signature.constant(null);
    }

    public static void writeSizedDigest(Slice bytes, int bits, MessageDigest digest, BytesBuilder out) {
        writeDigest(bytes, digest, out);
    }

    static Binding digest(Invocation call, String algorithm) {
        return call.takes(bytes(call, 0))
                .returns(DataType.STRING)
                .loop(CryptoFunctions.class, "writeDigest", algorithm(algorithm));
    }

    public static void writeDigest(Slice bytes, MessageDigest digest, BytesBuilder out) {
        digest.update(bytes.data(), bytes.start(), bytes.length());
        EncodingFunctions.writeHex(digest.digest(), 0, digest.getDigestLength(), 'a', out);
    }

    private static MessageDigest algorithm(String name) {
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Scalar(
            usage = "aes_encrypt(text or bytes, key)",
            doc = "The bytes under AES in ECB mode with PKCS #5 padding. NULL unless the key has 16, 24 or 32 bytes.")
    @Example(sql = "base64(aes_encrypt('a', '1234567890123456'))", result = "CJ6rkVJytJaZuebsBFN4SA==")
    public static Binding aesEncrypt(Invocation call) {
        return aes(call, Cipher.ENCRYPT_MODE);
    }

    @Scalar(
            usage = "aes_decrypt(bytes, key)",
            doc = "What aes_encrypt was given. NULL if the bytes or the key do not fit.")
    @Example(
            sql = "decode(aes_decrypt(unbase64('CJ6rkVJytJaZuebsBFN4SA=='), '1234567890123456'), 'UTF-8')",
            result = "a")
    public static Binding aesDecrypt(Invocation call) {
        return aes(call, Cipher.DECRYPT_MODE);
    }

    private static Binding aes(Invocation call, int mode) {
        return call.takes(bytes(call.requireCount(2), 0), bytes(call, 1))
                .returns(DataType.BINARY)
                .loop(CryptoFunctions.class, "writeAes", mode);
    }

    public static boolean writeAes(Slice bytes, Slice key, int mode, Aes aes, BytesBuilder out) {
        if (key.length() != 16 && key.length() != 24 && key.length() != 32) {
            return false;
        }
        try {
            aes.cipher.init(mode, new SecretKeySpec(key.data(), key.start(), key.length(), "AES"));
            byte[] target = out.room(aes.cipher.getOutputSize(bytes.length()));
            out.advance(aes.cipher.doFinal(bytes.data(), bytes.start(), bytes.length(), target, out.position()));
            return true;
        } catch (BadPaddingException | IllegalBlockSizeException e) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One thread's cipher. */
    public static final class Aes {
        private final Cipher cipher;

        // These functions are defined by this mode, and others' data is encrypted with it.
        @SuppressWarnings("InsecureCryptoUsage")
        public Aes() throws GeneralSecurityException {
            cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
        }
    }

    private static DataType bytes(Invocation call, int index) {
        return call.requirePrimitive(index).kind() == Kind.BINARY ? DataType.BINARY : DataType.STRING;
    }
}
