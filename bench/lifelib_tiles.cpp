// Times lifelib's tiles on Life: `PROGRAM GENERATIONS FILE` prints the seconds and the population.
// Its Python package offers only HashLife, which is slower on a soup.

#include <ctime>
#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

int main(int, char **args) {
    std::ifstream file(args[2]);
    std::string runs;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') runs += line;
    }
    apg::upattern<apg::VTile28, 28> soup;
    soup.insertPattern(runs);
    std::clock_t start = std::clock();
    soup.advance(0, 0, std::stoull(args[1]));
    double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
    std::cout << seconds << " " << soup.totalPopulation() << std::endl;
}
