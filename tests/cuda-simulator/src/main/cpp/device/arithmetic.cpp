// The instructions that touch only registers. Each is a function of one lane's values, which the
// host's compiler turns into vector code for a warp.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <utility>

#include "group.h"

namespace {

using s16 = int16_t;
using s32 = int32_t;
using s64 = int64_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;

template <class T>
constexpr u32 BITS = 8 * sizeof(T);

template <class Function, class... Inputs, size_t... I>
void applyToLanes(const Instruction& instruction, Warp& warp, Mask mask,
                  std::index_sequence<I...>) {
  u64* output = warp.output(instruction.operands[0]);
  const u64* inputs[] = {warp.input(instruction.operands[1 + I])...};
#pragma GCC ivdep
  for (u64 lane = 0; lane < WARP_LANES; lane++) {
    if (u64{mask} >> lane & 1)
      output[lane] = toBits(Function{}(fromBits<Inputs>(inputs[I][lane])...));
  }
}

template <class Function, class Output, class... Inputs>
Handler handlerOf(Output (Function::*)(Inputs...) const) {
  return [](const Instruction& instruction, Warp& warp, Mask mask) {
    applyToLanes<Function, Inputs...>(instruction, warp, mask,
                                      std::index_sequence_for<Inputs...>{});
  };
}

// For 32-bit sums with a carry. The function takes the carry last, and gives the next in bit 32.
template <class Function, bool TAKES, bool SETS>
void applyWithCarry(const Instruction& instruction, Warp& warp, Mask mask) {
  u64* carry = warp.output(CARRY);
  forEachLane(mask, [&](int lane) {
    auto input = [&](int i) { return u64{u32(warp.input(instruction.operands[i])[lane])}; };
    u64 sum = Function{}(input(1), input(2), input(3), TAKES ? carry[lane] : 0);
    warp.output(instruction.operands[0])[lane] = sum;
    if (SETS) carry[lane] = sum >> 32 & 1;
  });
}

template <class T>
T lowBits(u32 count) {
  return count >= BITS<T> ? T(-1) : T((u64{1} << count) - 1);
}

template <class To, class From>
To saturate(From whole) {
  if (whole != whole)
    return sizeof(To) == 8 || sizeof(From) == 8 ? To(u64{1} << (BITS<To> - 1)) : 0;
  if (whole >= From(std::numeric_limits<To>::max())) return std::numeric_limits<To>::max();
  return To(std::max(whole, From(std::numeric_limits<To>::min())));
}

// The volatiles keep the host's compiler from moving the arithmetic across the change of mode.
template <class T>
T fmaRounding(int mode, T a, T b, T c) {
  volatile T factor = a;
  fesetround(mode);
  volatile T result = std::fma(factor, b, c);
  fesetround(FE_TONEAREST);
  return result;
}

class Table {
 public:
  Table() {
    addOperationsOfAnyWidth();
    addIntegers<s16>(".s16"), addIntegers<s32>(".s32"), addIntegers<s64>(".s64");
    addIntegers<u16>(".u16"), addIntegers<u32>(".u32"), addIntegers<u64>(".u64");
    addProducts<s16, s32>(".s16"), addProducts<s32, s64>(".s32");
    addProducts<u16, u32>(".u16"), addProducts<u32, u64>(".u32");
    define("mul.hi.s64", [](s64 a, s64 b) { return s64(__int128{a} * b >> 64); });
    define("mul.hi.u64", [](u64 a, u64 b) { return u64(static_cast<__uint128_t>(a) * b >> 64); });
    addBits<u16>("16"), addBits<u32>("32"), addBits<u64>("64");
    addCarries();
    addByteMoves();
    addReals<float>(".f32"), addReals<double>(".f64");
    addPiecesOfTheMathsLibrary();
  }

  Handler find(const std::string& opcode) const {
    auto found = handlers.find(opcode);
    return found == handlers.end() ? nullptr : found->second;
  }

 private:
  std::unordered_map<std::string, Handler> handlers;

  template <class Function>
  void define(const std::string& opcode, Function) {
    handlers[opcode] = handlerOf(&Function::operator());
  }

  // Their low bits do not depend on the high ones, so 64 bits serve for every width.
  void addOperationsOfAnyWidth() {
    for (std::string type : {".pred", ".b16", ".b32", ".b64", ".s16", ".s32", ".s64", ".u16",
                             ".u32", ".u64", ".f32", ".f64"}) {
      define("mov" + type, [](u64 a) { return a; });
      define("selp" + type, [](u64 a, u64 b, u64 chooses) { return chooses & 1 ? a : b; });
      if (type[1] == 'f') continue;
      define("and" + type, [](u64 a, u64 b) { return a & b; });
      define("or" + type, [](u64 a, u64 b) { return a | b; });
      define("xor" + type, [](u64 a, u64 b) { return a ^ b; });
      define("not" + type, [](u64 a) { return ~a; });
      define("neg" + type, [](u64 a) { return -a; });
      define("add" + type, [](u64 a, u64 b) { return a + b; });
      define("sub" + type, [](u64 a, u64 b) { return a - b; });
      define("mul.lo" + type, [](u64 a, u64 b) { return a * b; });
      define("mad.lo" + type, [](u64 a, u64 b, u64 c) { return a * b + c; });
    }
    handlers["cvta.global.u64"] = handlers["cvta.to.global.u64"] = handlers["mov.u64"];
    define("cvta.shared.u64", [](u32 offset) { return SHARED_BASE + offset; });
    define("cvta.local.u64", [](u64 offset) { return LOCAL_BASE + offset; });
    define("cvta.to.shared.u64", [](u64 address) { return address - SHARED_BASE; });
    define("cvta.to.local.u64", [](u64 address) { return address - LOCAL_BASE; });
    addWidening<int8_t>(".s8"), addWidening<uint8_t>(".u8");
  }

  template <class T>
  void addWidening(const std::string& type) {
    for (std::string to : {".s16", ".s32", ".s64", ".u16", ".u32", ".u64"}) {
      define("cvt" + to + type, [](T a) { return a; });
    }
  }

  template <class T>
  void addComparisons(const std::string& type) {
    define("setp.eq" + type, [](T a, T b) { return u64{a == b}; });
    define("setp.ne" + type, [](T a, T b) { return u64{a < b || a > b}; });
    define("setp.lt" + type, [](T a, T b) { return u64{a < b}; });
    define("setp.le" + type, [](T a, T b) { return u64{a <= b}; });
    define("setp.gt" + type, [](T a, T b) { return u64{a > b}; });
    define("setp.ge" + type, [](T a, T b) { return u64{a >= b}; });
  }

  template <class T>
  void addIntegers(const std::string& type) {
    addComparisons<T>(type);
    addWidening<T>(type);
    define("min" + type, [](T a, T b) { return a < b ? a : b; });
    define("max" + type, [](T a, T b) { return a > b ? a : b; });
    define("abs" + type, [](T a) { return T(a < 0 ? -a : a); });
    // A GPU traps on neither a zero divisor nor an overflow, as the host would.
    define("div" + type, [](T a, T b) {
      return T(b == 0 ? -1 : b < 0 && b == T(-1) ? -a : a / b);
    });
    define("rem" + type, [](T a, T b) { return T(b == 0 ? -1 : b < 0 && b == T(-1) ? 0 : a % b); });
    define("shr" + type, [](T a, u32 by) { return T(by < BITS<T> ? a >> by : a < 0 ? -1 : 0); });
    define("bfe" + type, [](T a, uint8_t at, uint8_t length) {
      T field = T(a >> std::min<u32>(at, BITS<T> - 1));
      if (length == 0 || (at >= BITS<T> && std::is_unsigned_v<T>)) return T(0);
      u32 spare = BITS<T> - std::min<u32>(length, BITS<T>);
      return T(T(field << spare) >> spare);
    });
    addConversions<T, float>(type, ".f32"), addConversions<T, double>(type, ".f64");
  }

  template <class Integer, class Real>
  void addConversions(const std::string& integer, const std::string& real) {
    define("cvt.rn" + real + integer, [](Integer a) { return Real(a); });
    define("cvt.rzi" + integer + real, [](Real a) { return saturate<Integer>(std::trunc(a)); });
    define("cvt.rni" + integer + real, [](Real a) { return saturate<Integer>(std::rint(a)); });
    define("cvt.rmi" + integer + real, [](Real a) { return saturate<Integer>(std::floor(a)); });
  }

  template <class T, class Wide>
  void addProducts(const std::string& type) {
    define("mul.wide" + type, [](T a, T b) { return Wide(a) * b; });
    define("mad.wide" + type, [](T a, T b, Wide c) { return Wide(a) * b + c; });
    define("mul.hi" + type, [](T a, T b) { return Wide(a) * b >> BITS<T>; });
  }

  template <class T>
  void addBits(const std::string& width) {
    for (std::string operation : {"setp.eq", "setp.ne", "shr"}) {
      handlers[operation + ".b" + width] = handlers[operation + ".u" + width];
    }
    define("shl.b" + width, [](T a, u32 by) { return T(by < BITS<T> ? a << by : 0); });
    define("popc.b" + width, [](T a) { return std::popcount(a); });
    define("clz.b" + width, [](T a) { return std::countl_zero(a); });
    define("bfind.shiftamt.u" + width, [](T a) { return a == 0 ? -1 : std::countl_zero(a); });
    define("brev.b" + width, [](T a) {
      T reversed = 0;
      for (u32 bit = 0; bit < BITS<T>; bit++) reversed = reversed << 1 | (a >> bit & 1);
      return reversed;
    });
    define("bfi.b" + width, [](T field, T into, uint8_t at, uint8_t length) {
      return at >= BITS<T> ? into : T(into ^ ((into ^ field << at) & lowBits<T>(length) << at));
    });
  }

  void addCarries() {
    withCarry("add", "", [](u64 a, u64 b, u64, u64 carry) { return a + b + carry; });
    withCarry("sub", "", [](u64 a, u64 b, u64, u64 carry) { return a - b - carry; });
    withCarry("mad", ".lo", [](u64 a, u64 b, u64 c, u64 carry) { return u32(a * b) + c + carry; });
    withCarry("mad", ".hi",
              [](u64 a, u64 b, u64 c, u64 carry) { return (a * b >> 32) + c + carry; });
  }

  void addByteMoves() {
    define("prmt.b32", [](u32 low, u32 high, u32 selectors) {
      u32 result = 0;
      for (int at = 0; at < 32; at += 8, selectors >>= 4) {
        int8_t byte = (u64{high} << 32 | low) >> 8 * (selectors & 7);
        result |= u32{uint8_t(selectors & 8 ? byte >> 7 : byte)} << at;
      }
      return result;
    });
    define("shf.l.wrap.b32",
           [](u32 low, u32 high, u32 by) { return (u64{high} << 32 | low) << by % 32 >> 32; });
    define("shf.r.wrap.b32",
           [](u32 low, u32 high, u32 by) { return (u64{high} << 32 | low) >> by % 32; });
  }

  template <class Function>
  void withCarry(const std::string& operation, const std::string& half, Function) {
    handlers[operation + half + ".cc.u32"] = applyWithCarry<Function, false, true>;
    handlers[operation + "c" + half + ".cc.u32"] = applyWithCarry<Function, true, true>;
    handlers[operation + "c" + half + ".u32"] = applyWithCarry<Function, true, false>;
  }

  template <class T>
  void addReals(const std::string& type) {
    addComparisons<T>(type);
    define("setp.equ" + type, [](T a, T b) { return u64{!(a < b || a > b)}; });
    define("setp.neu" + type, [](T a, T b) { return u64{a != b}; });
    define("setp.ltu" + type, [](T a, T b) { return u64{!(a >= b)}; });
    define("setp.leu" + type, [](T a, T b) { return u64{!(a > b)}; });
    define("setp.gtu" + type, [](T a, T b) { return u64{!(a <= b)}; });
    define("setp.geu" + type, [](T a, T b) { return u64{!(a < b)}; });
    define("setp.nan" + type, [](T a, T b) { return u64{a != a || b != b}; });
    define("setp.num" + type, [](T a, T b) { return u64{a == a && b == b}; });
    for (std::string rounded : {type, ".rn" + type}) {
      define("add" + rounded, [](T a, T b) { return a + b; });
      define("sub" + rounded, [](T a, T b) { return a - b; });
      define("mul" + rounded, [](T a, T b) { return a * b; });
    }
    define("div.rn" + type, [](T a, T b) { return a / b; });
    define("rcp.rn" + type, [](T a) { return 1 / a; });
    define("sqrt.rn" + type, [](T a) { return std::sqrt(a); });
    define("fma.rn" + type, [](T a, T b, T c) { return std::fma(a, b, c); });
    define("neg" + type, [](T a) { return -a; });
    define("abs" + type, [](T a) { return std::fabs(a); });
    define("min" + type,
           [](T a, T b) { return b != b || a < b || (a == b && std::signbit(a)) ? a : b; });
    define("max" + type,
           [](T a, T b) { return b != b || a > b || (a == b && std::signbit(b)) ? a : b; });
    define("copysign" + type, [](T sign, T a) { return std::copysign(a, sign); });
    define("cvt.sat" + type + type, [](T a) { return a > 0 ? std::min(a, T(1)) : T(0); });
    define("cvt.rzi" + type + type, [](T a) { return std::trunc(a); });
    define("cvt.rni" + type + type, [](T a) { return std::rint(a); });
    define("cvt.rmi" + type + type, [](T a) { return std::floor(a); });
    define("cvt.rpi" + type + type, [](T a) { return std::ceil(a); });
  }

  // The approximate instructions are more exact here than on a GPU.
  void addPiecesOfTheMathsLibrary() {
    define("cvt.f64.f32", [](float a) { return double{a}; });
    define("cvt.rn.f32.f64", [](double a) { return float(a); });
    define("fma.rm.f32",
           [](float a, float b, float c) { return fmaRounding(FE_DOWNWARD, a, b, c); });
    define("fma.rz.f32",
           [](float a, float b, float c) { return fmaRounding(FE_TOWARDZERO, a, b, c); });
    define("add.rz.f32", [](float a, float b) { return fmaRounding(FE_TOWARDZERO, a, 1.f, b); });
    define("add.rz.f64", [](double a, double b) { return fmaRounding(FE_TOWARDZERO, a, 1., b); });
    define("div.approx.f32", [](float a, float b) { return a / b; });
    define("ex2.approx.ftz.f32", [](float a) { return std::exp2(a); });
    define("rsqrt.approx.f32", [](float a) { return 1 / std::sqrt(a); });
    define("rsqrt.approx.f64", [](double a) { return 1 / std::sqrt(a); });
    define("rcp.approx.ftz.f32", [](float a) { return 1 / a; });
    define("rcp.approx.ftz.f64", [](double a) { return toBits(1 / a) >> 32 << 32; });
  }
};

}  // namespace

Handler findArithmetic(const std::string& opcode) {
  static const Table& table = *new Table;
  return table.find(opcode);
}
