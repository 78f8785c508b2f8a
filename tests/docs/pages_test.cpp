// Holds the manual to the tree: its code is code that is compiled, and its links lead somewhere.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace pages_test {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

const fs::path root = RETICK_SOURCE_DIR;

/// Without indentation, and without the blank ones.
Lines lines_of(const fs::path& file) {
    Lines lines;
    std::ifstream in{file};
    for (std::string line; std::getline(in >> std::ws, line);) {
        lines.push_back(line);
    }
    return lines;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> result{root / "README.md"};
    std::copy_if(fs::recursive_directory_iterator{root / "docs"}, {}, std::back_inserter(result),
                 [](const fs::path& file) { return file.extension() == ".md"; });
    return result;
}

/// The anchors that GitHub gives to a page's headings.
Lines anchors_of(const fs::path& page) {
    Lines anchors;
    for (const std::string& line : lines_of(page)) {
        if (line.starts_with('#') && line.find("# ") != std::string::npos) {
            std::string& anchor = anchors.emplace_back();
            for (const char letter : line.substr(line.find("# ") + 2)) {
                if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-' || letter == '_' ||
                    letter == ' ') {
                    anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
                }
            }
        }
    }
    return anchors;
}

TEST(Pages, EachBlockOfCodeStandsInTheFileThatItNames) {
    constexpr std::string_view marker = "<!-- from: ";
    int blocks = 0;
    for (const fs::path& page : pages()) {
        const Lines lines = lines_of(page);
        for (auto line = lines.begin() + 1; line < lines.end(); ++line) {
            const std::string& before = line[-1];
            if (!before.starts_with(marker)) {
                EXPECT_NE(*line, "```cpp")
                    << page << " does not say where the code after this is from: " << before;
                continue;
            }
            const Lines source =
                lines_of(root / before.substr(marker.size(), before.rfind(" -->") - marker.size()));
            EXPECT_NE(
                std::search(source.begin(), source.end(), line + 1, std::find(line, lines.end(), "```")),
                source.end())
                << page << " differs from its source in the block that begins: " << line[1];
            ++blocks;
        }
    }
    EXPECT_GT(blocks, 0);
}

TEST(Pages, EachLinkLeadsToAFileAndAHeading) {
    for (const fs::path& page : pages()) {
        bool in_code = false;
        for (const std::string& line : lines_of(page)) {
            in_code ^= line.starts_with("```");
            for (std::size_t at = line.find("]("); !in_code && at != std::string::npos;
                 at = line.find("](", at + 1)) {
                const std::string link = line.substr(at + 2, line.find(')', at) - at - 2);
                if (link.starts_with("http") || std::count(line.data(), line.data() + at, '`') % 2 != 0) {
                    continue;
                }
                const std::size_t hash = link.find('#');
                const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
                EXPECT_TRUE(fs::exists(target)) << page << " links to " << link;
                EXPECT_TRUE(hash == std::string::npos ||
                            std::ranges::count(anchors_of(target), link.substr(hash + 1)) != 0)
                    << page << " links to " << link;
            }
        }
    }
}

} // namespace pages_test
