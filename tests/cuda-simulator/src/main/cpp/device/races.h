// Finds two lanes of one launch that touch one word, with nothing to order them.
//
// Lanes of a group are ordered by a barrier. Groups count as ordered once both have passed a fence
// since the first access: that is needed but not enough, so a wrong protocol with fences can pass.
#pragma once

#include <cstdint>
#include <vector>

#include "failure.h"

// Who made an access, and when. Time advances with each launch, barrier and fence.
class Stamp {
 public:
  static constexpr uint32_t GROUP_MASK = (1 << 17) - 1;

  Stamp() = default;
  Stamp(uint64_t time, uint32_t group, bool atomic)
      : bits(time << 28 | uint64_t{group & GROUP_MASK} << 11 | atomic << 10) {}

  Stamp by(uint32_t lane) const {
    Stamp stamp = *this;
    stamp.bits |= lane;
    return stamp;
  }

  uint64_t time() const { return bits >> 28; }
  uint32_t group() const { return bits >> 11 & GROUP_MASK; }
  bool isAtomic() const { return bits >> 10 & 1; }
  uint32_t lane() const { return bits & 1023; }

 private:
  uint64_t bits = 0;
};

// What is kept for every four bytes of device and group memory.
struct Shadow {
  Stamp write, read;
};

// When each group of a launch last passed a fence.
class Fences {
 public:
  void pass(uint32_t group, uint64_t time) {
    group &= Stamp::GROUP_MASK;
    if (group >= times.size()) times.resize(group + 1);
    times[group] = time;
  }

  bool passedSince(uint32_t group, uint64_t time) const {
    return group < times.size() && times[group] > time;
  }

 private:
  std::vector<uint64_t> times;
};

// Checks one group's accesses to one block of memory.
struct RaceCheck {
  // Accesses from before this time cannot race.
  uint64_t since;
  uint64_t lastBarrier;
  const Fences* fences;

  void read(Shadow& shadow, Stamp now) const {
    requireOrder(now, "reads", shadow.write, "writes");
    shadow.read = now;
  }

  // Lanes may agree on a value, as when several say STOP, so only a change can race.
  void write(Shadow& shadow, Stamp now, bool changes) const {
    if (!changes) return;
    requireOrder(now, "writes", shadow.write, "writes");
    requireOrder(now, "writes", shadow.read, "reads");
    shadow.write = now;
  }

 private:
  void requireOrder(Stamp now, const char* action, Stamp then, const char* earlierAction) const {
    if (then.time() >= since) judge(now, action, then, earlierAction);
  }

  [[gnu::noinline]] void judge(Stamp now, const char* action, Stamp then,
                               const char* earlierAction) const {
    bool sameGroup = then.group() == now.group();
    bool ordered = sameGroup ? then.time() < lastBarrier || then.lane() == now.lane()
                             : fences->passedSince(then.group(), then.time()) &&
                                   fences->passedSince(now.group(), then.time());
    if (ordered || (now.isAtomic() && then.isAtomic())) return;
    fail(LAUNCH_FAILED, "race: lane %u %s a word that lane %u of group %u %s, with no %s between",
         now.lane(), action, then.lane(), then.group(), earlierAction,
         sameGroup ? "BARRIER" : "fence");
  }
};
