Third-party software in this archive
====================================

Each entry names a jar in lib/, with its variants for a platform, and the licence that its makers
declare. Where they offer a choice of licences, Slotwise takes Apache-2.0.

licenses/ has the text of each licence. Its subfolders have the licence and notice files that the
jars carry themselves.

<#list dependencyMap as entry>
${entry.key.artifactId}-${entry.key.version}
  Licence: ${entry.value?join(" or ")}
<#if entry.key.url??>
  Home: ${entry.key.url}
</#if>

</#list>

Notices that the jars do not carry
==================================

Under licenses/BSD-3-Clause.txt:
  Protocol Buffers, in protobuf, protobuf-java and ortools: Copyright 2008 Google Inc.
  JLine: Copyright (c) the original author or authors.
  OpenBLAS, in openblas: Copyright (c) 2011-2014, The OpenBLAS Project.
  RE2, in ortools: Copyright (c) 2009 The RE2 Authors.

Under licenses/MIT.txt:
  progressbar: Copyright (c) 2015-2020 Tongfei Chen.
  HiGHS, in ortools: Copyright (c) HiGHS.

The jars for a platform hold these other native libraries, unchanged:
  In ortools: Abseil and SCIP (Apache-2.0), zlib and bzip2 (their own permissive licences), and
  COIN-OR's Cbc, Cgl, Clp, CoinUtils and Osi (EPL-2.0, with source at https://github.com/coin-or).
  In openblas and nd4j-native: GCC's libgcc, libgfortran and libgomp (GPL-3.0 with the GCC Runtime
  Library Exception) and libquadmath (LGPL-2.1), with source at https://gcc.gnu.org.
<#if dependencyMap?filter(entry -> entry.key.artifactId == "cuda")?has_content>
  In cuda: NVIDIA's CUDA and cuDNN libraries, under NVIDIA's terms at https://docs.nvidia.com/cuda/eula.
</#if>
