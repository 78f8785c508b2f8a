#include "rooms/relay_credentials.hpp"

#include <openssl/hmac.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <ctime>

namespace retick::rooms {

std::string relay_credentials(const std::string& secret, std::string address, std::chrono::seconds life) {
    std::replace(address.begin(), address.end(), ':', '-'); // coturn splits the user at a colon.
    const std::string user = std::to_string(std::time(nullptr) + life.count()) + ":" + address;
    std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
    HMAC(EVP_sha1(), secret.data(), static_cast<int>(secret.size()),
         reinterpret_cast<const unsigned char*>(user.data()), user.size(), digest.data(), nullptr);
    std::array<char, 2 * digest.size()> password{};
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(password.data()), digest.data(), digest.size());
    return user + " " + password.data();
}

} // namespace retick::rooms
