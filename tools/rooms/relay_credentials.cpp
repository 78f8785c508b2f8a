#include "rooms/relay_credentials.hpp"

#include <openssl/hmac.h>
#include <openssl/sha.h>

#include <array>
#include <ctime>

namespace retick::rooms {

std::string relay_credentials(const std::string& secret, const std::string& name, std::chrono::seconds life) {
    const std::string user = std::to_string(std::time(nullptr) + life.count()) + ":" + name;
    std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
    HMAC(EVP_sha1(), secret.data(), static_cast<int>(secret.size()),
         reinterpret_cast<const unsigned char*>(user.data()), user.size(), digest.data(), nullptr);
    std::array<char, 2 * digest.size()> password{};
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(password.data()), digest.data(), digest.size());
    return user + " " + password.data();
}

} // namespace retick::rooms
