hipshift_add_library(hipshiftHeaders hipshiftSource)
hipshift_embed(hipshiftHeaders supportHeaders hipshift/*.h)
hipshift_embed(hipshiftHeaders releaseTables Releases/*.lines)
