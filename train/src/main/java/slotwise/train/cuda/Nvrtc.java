package slotwise.train.cuda;

import com.sun.jna.Library;

/** CUDA's run-time compiler, as nvrtc.h has it. */
interface Nvrtc extends Library {
  int nvrtcCreateProgram(
      long[] program, String source, String name, int headers, long headerTexts, long headerNames);

  int nvrtcCompileProgram(long program, int optionCount, String[] options);

  int nvrtcGetCUBINSize(long program, long[] size);

  int nvrtcGetCUBIN(long program, byte[] cubin);

  int nvrtcDestroyProgram(long[] program);

  String nvrtcGetErrorString(int result);
}
