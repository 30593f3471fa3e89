#include "counts.h"

#include <algorithm>
#include <cstdio>

#include "group.h"

namespace {

constexpr uint64_t SECTOR_BYTES = 32;
constexpr uint64_t BANKS = 32, BANK_BYTES = 4;

// The aligned pieces of memory, by number, in which these lanes' addresses lie.
std::vector<uint64_t> piecesAt(const Register& addresses, Mask lanes, uint64_t pieceBytes) {
  std::vector<uint64_t> pieces;
  forEachLane(lanes, [&](int lane) { pieces.push_back(addresses.lane[lane] / pieceBytes); });
  std::ranges::sort(pieces);
  pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
  return pieces;
}

std::string worstPlace(const Traffic& traffic) {
  auto worst = std::ranges::max_element(traffic.excess, {}, [](auto& each) { return each.second; });
  return worst == traffic.excess.end() ? "-" : worst->first;
}

}  // namespace

void Traffic::add(const std::string& place, uint64_t moreTaken, uint64_t moreFewest) {
  taken += moreTaken;
  fewest += moreFewest;
  if (moreTaken > moreFewest) excess[place] += moreTaken - moreFewest;
}

// The fewest sectors are those that the same bytes would fill if they lay together.
void Counts::addGlobal(const std::string& place, const Register& addresses, Mask lanes,
                       uint64_t size) {
  uint64_t bytes = size * piecesAt(addresses, lanes, size).size();
  sectors.add(place, piecesAt(addresses, lanes, SECTOR_BYTES).size(),
              (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES);
}

// A wavefront takes one word from each bank, for any number of lanes. A warp is served in halves if
// each lane has two words, and in quarters if it has four.
void Counts::addShared(const std::string& place, const Register& addresses, Mask lanes,
                       uint64_t size) {
  const uint64_t pieceBytes = std::max(size, BANK_BYTES);
  const uint64_t atOnce = BANKS * BANK_BYTES / pieceBytes;
  for (uint64_t part = (uint64_t{1} << atOnce) - 1; Mask(part) != 0; part <<= atOnce) {
    if ((lanes & part) == 0) continue;
    uint64_t inBank[BANKS] = {};
    for (uint64_t piece : piecesAt(addresses, lanes & part, pieceBytes)) inBank[piece % atOnce]++;
    wavefronts.add(place, std::ranges::max(inBank), 1);
  }
}

Counter& Counter::get() {
  static Counter& counter = *new Counter;
  return counter;
}

std::string Counter::table() const {
  char line[1024];
  snprintf(line, sizeof line, "%-32s %8s %8s %8s %12s %10s %10s %10s %10s  %s\n", "kernel",
           "launches", "groups", "barriers", "instructions", "sectors", "fewest", "wavefronts",
           "fewest", "worst lines");
  std::string text = line;
  for (const auto& [name, its] : kernels) {
    snprintf(line, sizeof line, "%-32s %8lu %8lu %8lu %12lu %10lu %10lu %10lu %10lu  %s %s\n",
             name.c_str(), its.launches, its.groups, its.barriers, its.instructions,
             its.sectors.taken, its.sectors.fewest, its.wavefronts.taken, its.wavefronts.fewest,
             worstPlace(its.sectors).c_str(), worstPlace(its.wavefronts).c_str());
    text += line;
  }
  return text;
}
