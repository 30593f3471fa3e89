// The three functions of libcudadevrt that a tail launch calls. An instruction's operands are the
// places of the result and the arguments in the lane's own memory.
#include <algorithm>
#include <cstring>
#include <utility>

#include "grid.h"

namespace {

constexpr uint64_t TAIL_LAUNCH_STREAM = 3;
constexpr uint32_t MAX_PENDING_LAUNCHES = 2048;
constexpr uint32_t PENDING_COUNT_EXCEEDED = 69;

struct Call {
  const Instruction& instruction;
  Warp& warp;
  int lane;

  Grid& grid() const { return *warp.group->grid; }
  uint64_t& lastError() const { return warp.output(LAUNCH_ERROR)[lane]; }

  template <class T>
  T& result() const {
    return argument<T>(-1);
  }

  template <class T>
  T& argument(int index) const {
    size_t frame = size_t{grid().launch.kernel->localBytes} * lane;
    size_t place = warp.input(instruction.operands[1 + index])[lane];
    return *reinterpret_cast<T*>(warp.localMemory + frame + place);
  }
};

void getParameterBuffer(const Call& call) {
  Grid& grid = call.grid();
  Module& module = *grid.launch.kernel->module;
  Launch launch({module.shared_from_this(), call.argument<Kernel*>(0)}, call.argument<Extent>(1),
                call.argument<Extent>(2), call.argument<uint32_t>(3));
  call.result<uint64_t>() = 0;
  if (grid.processors.pendingLaunches + grid.tail.size() >= MAX_PENDING_LAUNCHES) {
    call.lastError() = PENDING_COUNT_EXCEEDED;
    return;
  }
  auto buffer = std::make_unique<Allocation>(std::max<size_t>(1, launch.arguments.size()));
  call.result<uint64_t>() = buffer->base;
  grid.preparing.emplace_back(std::move(buffer), std::move(launch));
}

void launchDevice(const Call& call) {
  Grid& grid = call.grid();
  require(call.argument<uint64_t>(1) == TAIL_LAUNCH_STREAM, NOT_SUPPORTED,
          "the simulator has no launches from the device but tail launches");
  auto prepared = std::ranges::find(grid.preparing, call.argument<uint64_t>(0),
                                    [](const auto& each) { return each.first->base; });
  require(prepared != grid.preparing.end(), LAUNCH_FAILED, "a launch has no parameter buffer");
  auto& [buffer, launch] = *prepared;
  std::copy_n(buffer->bytes, launch.arguments.size(), launch.arguments.begin());
  grid.tail.push_back(std::move(launch));
  grid.preparing.erase(prepared);
  call.result<uint32_t>() = 0;
}

void getLastError(const Call& call) {
  call.result<uint32_t>() = std::exchange(call.lastError(), 0);
}

template <void FUNCTION(const Call&)>
void callInEachLane(const Instruction& instruction, Warp& warp, Mask mask) {
  forEachLane(mask, [&](int lane) { FUNCTION({instruction, warp, lane}); });
}

}  // namespace

Handler findRuntimeCall(const std::string& function) {
  if (function == "__cudaCDP2GetParameterBufferV2") return callInEachLane<getParameterBuffer>;
  if (function == "__cudaCDP2LaunchDeviceV2") return callInEachLane<launchDevice>;
  if (function == "__cudaCDP2GetLastError") return callInEachLane<getLastError>;
  return nullptr;
}
