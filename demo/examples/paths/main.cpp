// Prints the length of the shortest path for each case of a scenario file, in the format of the Moving AI
// Lab's grid benchmarks. It fails if one differs from the length that the file gives.
#include <retick/navigation/navigation.hpp>

#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace {

retick::Result<retick::Navigation> read_map(const char* path) {
    std::ifstream file{path};
    std::string word;
    std::size_t height = 0;
    retick::NavigationGrid grid;
    file >> word >> word >> word >> height >> word >> grid.width >> word;
    for (char letter = 0; file >> letter;) {
        grid.costs.push_back(letter == '.' || letter == 'G' || letter == 'S' ? 1 : retick::wall_cost);
    }
    if (word != "map" || grid.costs.size() != height * static_cast<std::size_t>(grid.width)) {
        return retick::Error{
            retick::ErrorCode::invalid_argument,
            "it cannot be read as four lines of header, and then as many cells as those say"};
    }
    return retick::Navigation::build(grid);
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "Usage: example-paths MAP SCENARIOS\n";
        return 2;
    }
    const auto navigation = read_map(argv[1]);
    std::ifstream scenarios{argv[2]};
    std::string line;
    if (!navigation || !std::getline(scenarios, line)) {
        std::cerr << argv[navigation ? 2 : 1] << ": "
                  << (navigation ? "it cannot be read" : navigation.error().message) << '\n';
        return 2;
    }
    retick::SchemaBuilder builder;
    retick::register_navigation(builder);
    const retick::World world{builder.build()};

    bool do_all_agree = true;
    for (int number = 2; std::getline(scenarios, line); ++number) {
        std::istringstream fields{line};
        std::string skipped;
        retick::Cell from;
        retick::Cell to;
        double expected = 0;
        if (!(fields >> skipped)) {
            continue;
        }
        if (!(fields >> skipped >> skipped >> skipped >> from.x >> from.y >> to.x >> to.y >> expected)) {
            std::cerr << argv[2] << ':' << number << ": a case needs nine fields\n";
            return 2;
        }
        const retick::Path path =
            navigation->find_path(world, navigation->centre_of(from), navigation->centre_of(to));
        const double length = path.reaches_goal ? path.grid_cost.to_double() : -1;
        std::cout << std::fixed << std::setprecision(8) << length << '\n';
        do_all_agree = do_all_agree && std::abs(length - expected) <= 1e-5 * expected;
    }
    return do_all_agree ? 0 : 1;
}
