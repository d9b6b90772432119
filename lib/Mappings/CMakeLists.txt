hipshift_add_library(hipshiftMappings LLVMSupport)
hipshift_embed(hipshiftMappings nameTables *.names)
hipshift_embed(hipshiftMappings headerTables *.headers)
hipshift_embed(hipshiftMappings callTables *.calls)
