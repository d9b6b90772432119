// hipshift: off
// C has no overloads, so there hipBLAS's names lead to blas_legacy.h.

#ifndef HIPSHIFT_BLAS_LEGACY_NAMES_H
#define HIPSHIFT_BLAS_LEGACY_NAMES_H

#if defined(HIPSHIFT_BLAS_NAME) && !defined(__cplusplus)
#undef hipblasCaxpy
#define hipblasCaxpy hipshift_blas_Caxpy
#undef hipblasCcopy
#define hipblasCcopy hipshift_blas_Ccopy
#undef hipblasCdotc
#define hipblasCdotc hipshift_blas_Cdotc
#undef hipblasCdotu
#define hipblasCdotu hipshift_blas_Cdotu
#undef hipblasCgbmv
#define hipblasCgbmv hipshift_blas_Cgbmv
#undef hipblasCgemm
#define hipblasCgemm hipshift_blas_Cgemm
#undef hipblasCgemv
#define hipblasCgemv hipshift_blas_Cgemv
#undef hipblasCgerc
#define hipblasCgerc hipshift_blas_Cgerc
#undef hipblasCgeru
#define hipblasCgeru hipshift_blas_Cgeru
#undef hipblasChbmv
#define hipblasChbmv hipshift_blas_Chbmv
#undef hipblasChemm
#define hipblasChemm hipshift_blas_Chemm
#undef hipblasChemv
#define hipblasChemv hipshift_blas_Chemv
#undef hipblasCher
#define hipblasCher hipshift_blas_Cher
#undef hipblasCher2
#define hipblasCher2 hipshift_blas_Cher2
#undef hipblasCher2k
#define hipblasCher2k hipshift_blas_Cher2k
#undef hipblasCherk
#define hipblasCherk hipshift_blas_Cherk
#undef hipblasChpmv
#define hipblasChpmv hipshift_blas_Chpmv
#undef hipblasChpr
#define hipblasChpr hipshift_blas_Chpr
#undef hipblasChpr2
#define hipblasChpr2 hipshift_blas_Chpr2
#undef hipblasCrot
#define hipblasCrot hipshift_blas_Crot
#undef hipblasCrotg
#define hipblasCrotg hipshift_blas_Crotg
#undef hipblasCscal
#define hipblasCscal hipshift_blas_Cscal
#undef hipblasCsrot
#define hipblasCsrot hipshift_blas_Csrot
#undef hipblasCsscal
#define hipblasCsscal hipshift_blas_Csscal
#undef hipblasCswap
#define hipblasCswap hipshift_blas_Cswap
#undef hipblasCsymm
#define hipblasCsymm hipshift_blas_Csymm
#undef hipblasCsyr2k
#define hipblasCsyr2k hipshift_blas_Csyr2k
#undef hipblasCsyrk
#define hipblasCsyrk hipshift_blas_Csyrk
#undef hipblasCtbmv
#define hipblasCtbmv hipshift_blas_Ctbmv
#undef hipblasCtbsv
#define hipblasCtbsv hipshift_blas_Ctbsv
#undef hipblasCtpmv
#define hipblasCtpmv hipshift_blas_Ctpmv
#undef hipblasCtpsv
#define hipblasCtpsv hipshift_blas_Ctpsv
#undef hipblasCtrmm
#define hipblasCtrmm hipshift_blas_Ctrmm
#undef hipblasCtrmv
#define hipblasCtrmv hipshift_blas_Ctrmv
#undef hipblasCtrsm
#define hipblasCtrsm hipshift_blas_Ctrsm
#undef hipblasCtrsv
#define hipblasCtrsv hipshift_blas_Ctrsv
#undef hipblasDasum
#define hipblasDasum hipshift_blas_Dasum
#undef hipblasDaxpy
#define hipblasDaxpy hipshift_blas_Daxpy
#undef hipblasDcopy
#define hipblasDcopy hipshift_blas_Dcopy
#undef hipblasDdot
#define hipblasDdot hipshift_blas_Ddot
#undef hipblasDgbmv
#define hipblasDgbmv hipshift_blas_Dgbmv
#undef hipblasDgemm
#define hipblasDgemm hipshift_blas_Dgemm
#undef hipblasDgemv
#define hipblasDgemv hipshift_blas_Dgemv
#undef hipblasDger
#define hipblasDger hipshift_blas_Dger
#undef hipblasDnrm2
#define hipblasDnrm2 hipshift_blas_Dnrm2
#undef hipblasDrot
#define hipblasDrot hipshift_blas_Drot
#undef hipblasDrotg
#define hipblasDrotg hipshift_blas_Drotg
#undef hipblasDrotm
#define hipblasDrotm hipshift_blas_Drotm
#undef hipblasDrotmg
#define hipblasDrotmg hipshift_blas_Drotmg
#undef hipblasDsbmv
#define hipblasDsbmv hipshift_blas_Dsbmv
#undef hipblasDscal
#define hipblasDscal hipshift_blas_Dscal
#undef hipblasDspmv
#define hipblasDspmv hipshift_blas_Dspmv
#undef hipblasDspr
#define hipblasDspr hipshift_blas_Dspr
#undef hipblasDspr2
#define hipblasDspr2 hipshift_blas_Dspr2
#undef hipblasDswap
#define hipblasDswap hipshift_blas_Dswap
#undef hipblasDsymm
#define hipblasDsymm hipshift_blas_Dsymm
#undef hipblasDsymv
#define hipblasDsymv hipshift_blas_Dsymv
#undef hipblasDsyr
#define hipblasDsyr hipshift_blas_Dsyr
#undef hipblasDsyr2
#define hipblasDsyr2 hipshift_blas_Dsyr2
#undef hipblasDsyr2k
#define hipblasDsyr2k hipshift_blas_Dsyr2k
#undef hipblasDsyrk
#define hipblasDsyrk hipshift_blas_Dsyrk
#undef hipblasDtbmv
#define hipblasDtbmv hipshift_blas_Dtbmv
#undef hipblasDtbsv
#define hipblasDtbsv hipshift_blas_Dtbsv
#undef hipblasDtpmv
#define hipblasDtpmv hipshift_blas_Dtpmv
#undef hipblasDtpsv
#define hipblasDtpsv hipshift_blas_Dtpsv
#undef hipblasDtrmm
#define hipblasDtrmm hipshift_blas_Dtrmm
#undef hipblasDtrmv
#define hipblasDtrmv hipshift_blas_Dtrmv
#undef hipblasDtrsm
#define hipblasDtrsm hipshift_blas_Dtrsm
#undef hipblasDtrsv
#define hipblasDtrsv hipshift_blas_Dtrsv
#undef hipblasDzasum
#define hipblasDzasum hipshift_blas_Dzasum
#undef hipblasDznrm2
#define hipblasDznrm2 hipshift_blas_Dznrm2
#undef hipblasIcamax
#define hipblasIcamax hipshift_blas_Icamax
#undef hipblasIcamin
#define hipblasIcamin hipshift_blas_Icamin
#undef hipblasIdamax
#define hipblasIdamax hipshift_blas_Idamax
#undef hipblasIdamin
#define hipblasIdamin hipshift_blas_Idamin
#undef hipblasIsamax
#define hipblasIsamax hipshift_blas_Isamax
#undef hipblasIsamin
#define hipblasIsamin hipshift_blas_Isamin
#undef hipblasIzamax
#define hipblasIzamax hipshift_blas_Izamax
#undef hipblasIzamin
#define hipblasIzamin hipshift_blas_Izamin
#undef hipblasSasum
#define hipblasSasum hipshift_blas_Sasum
#undef hipblasSaxpy
#define hipblasSaxpy hipshift_blas_Saxpy
#undef hipblasScasum
#define hipblasScasum hipshift_blas_Scasum
#undef hipblasScnrm2
#define hipblasScnrm2 hipshift_blas_Scnrm2
#undef hipblasScopy
#define hipblasScopy hipshift_blas_Scopy
#undef hipblasSdot
#define hipblasSdot hipshift_blas_Sdot
#undef hipblasSgbmv
#define hipblasSgbmv hipshift_blas_Sgbmv
#undef hipblasSgemm
#define hipblasSgemm hipshift_blas_Sgemm
#undef hipblasSgemv
#define hipblasSgemv hipshift_blas_Sgemv
#undef hipblasSger
#define hipblasSger hipshift_blas_Sger
#undef hipblasSnrm2
#define hipblasSnrm2 hipshift_blas_Snrm2
#undef hipblasSrot
#define hipblasSrot hipshift_blas_Srot
#undef hipblasSrotg
#define hipblasSrotg hipshift_blas_Srotg
#undef hipblasSrotm
#define hipblasSrotm hipshift_blas_Srotm
#undef hipblasSrotmg
#define hipblasSrotmg hipshift_blas_Srotmg
#undef hipblasSsbmv
#define hipblasSsbmv hipshift_blas_Ssbmv
#undef hipblasSscal
#define hipblasSscal hipshift_blas_Sscal
#undef hipblasSspmv
#define hipblasSspmv hipshift_blas_Sspmv
#undef hipblasSspr
#define hipblasSspr hipshift_blas_Sspr
#undef hipblasSspr2
#define hipblasSspr2 hipshift_blas_Sspr2
#undef hipblasSswap
#define hipblasSswap hipshift_blas_Sswap
#undef hipblasSsymm
#define hipblasSsymm hipshift_blas_Ssymm
#undef hipblasSsymv
#define hipblasSsymv hipshift_blas_Ssymv
#undef hipblasSsyr
#define hipblasSsyr hipshift_blas_Ssyr
#undef hipblasSsyr2
#define hipblasSsyr2 hipshift_blas_Ssyr2
#undef hipblasSsyr2k
#define hipblasSsyr2k hipshift_blas_Ssyr2k
#undef hipblasSsyrk
#define hipblasSsyrk hipshift_blas_Ssyrk
#undef hipblasStbmv
#define hipblasStbmv hipshift_blas_Stbmv
#undef hipblasStbsv
#define hipblasStbsv hipshift_blas_Stbsv
#undef hipblasStpmv
#define hipblasStpmv hipshift_blas_Stpmv
#undef hipblasStpsv
#define hipblasStpsv hipshift_blas_Stpsv
#undef hipblasStrmm
#define hipblasStrmm hipshift_blas_Strmm
#undef hipblasStrmv
#define hipblasStrmv hipshift_blas_Strmv
#undef hipblasStrsm
#define hipblasStrsm hipshift_blas_Strsm
#undef hipblasStrsv
#define hipblasStrsv hipshift_blas_Strsv
#undef hipblasZaxpy
#define hipblasZaxpy hipshift_blas_Zaxpy
#undef hipblasZcopy
#define hipblasZcopy hipshift_blas_Zcopy
#undef hipblasZdotc
#define hipblasZdotc hipshift_blas_Zdotc
#undef hipblasZdotu
#define hipblasZdotu hipshift_blas_Zdotu
#undef hipblasZdrot
#define hipblasZdrot hipshift_blas_Zdrot
#undef hipblasZdscal
#define hipblasZdscal hipshift_blas_Zdscal
#undef hipblasZgbmv
#define hipblasZgbmv hipshift_blas_Zgbmv
#undef hipblasZgemm
#define hipblasZgemm hipshift_blas_Zgemm
#undef hipblasZgemv
#define hipblasZgemv hipshift_blas_Zgemv
#undef hipblasZgerc
#define hipblasZgerc hipshift_blas_Zgerc
#undef hipblasZgeru
#define hipblasZgeru hipshift_blas_Zgeru
#undef hipblasZhbmv
#define hipblasZhbmv hipshift_blas_Zhbmv
#undef hipblasZhemm
#define hipblasZhemm hipshift_blas_Zhemm
#undef hipblasZhemv
#define hipblasZhemv hipshift_blas_Zhemv
#undef hipblasZher
#define hipblasZher hipshift_blas_Zher
#undef hipblasZher2
#define hipblasZher2 hipshift_blas_Zher2
#undef hipblasZher2k
#define hipblasZher2k hipshift_blas_Zher2k
#undef hipblasZherk
#define hipblasZherk hipshift_blas_Zherk
#undef hipblasZhpmv
#define hipblasZhpmv hipshift_blas_Zhpmv
#undef hipblasZhpr
#define hipblasZhpr hipshift_blas_Zhpr
#undef hipblasZhpr2
#define hipblasZhpr2 hipshift_blas_Zhpr2
#undef hipblasZrot
#define hipblasZrot hipshift_blas_Zrot
#undef hipblasZrotg
#define hipblasZrotg hipshift_blas_Zrotg
#undef hipblasZscal
#define hipblasZscal hipshift_blas_Zscal
#undef hipblasZswap
#define hipblasZswap hipshift_blas_Zswap
#undef hipblasZsymm
#define hipblasZsymm hipshift_blas_Zsymm
#undef hipblasZsyr2k
#define hipblasZsyr2k hipshift_blas_Zsyr2k
#undef hipblasZsyrk
#define hipblasZsyrk hipshift_blas_Zsyrk
#undef hipblasZtbmv
#define hipblasZtbmv hipshift_blas_Ztbmv
#undef hipblasZtbsv
#define hipblasZtbsv hipshift_blas_Ztbsv
#undef hipblasZtpmv
#define hipblasZtpmv hipshift_blas_Ztpmv
#undef hipblasZtpsv
#define hipblasZtpsv hipshift_blas_Ztpsv
#undef hipblasZtrmm
#define hipblasZtrmm hipshift_blas_Ztrmm
#undef hipblasZtrmv
#define hipblasZtrmv hipshift_blas_Ztrmv
#undef hipblasZtrsm
#define hipblasZtrsm hipshift_blas_Ztrsm
#undef hipblasZtrsv
#define hipblasZtrsv hipshift_blas_Ztrsv
#endif

#endif // HIPSHIFT_BLAS_LEGACY_NAMES_H
