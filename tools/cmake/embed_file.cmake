# cmake -DINPUT=FILE -DOUTPUT=FILE.c -DSYMBOL=NAME -P embed_file.cmake
# Writes a file as little-endian 64-bit words, which compile eight times sooner than bytes would.
file(SIZE ${INPUT} size)
file(WRITE ${OUTPUT} "const unsigned long long ${SYMBOL}_size = ${size};\n"
                     "const unsigned long long ${SYMBOL}[] = {\n")
set(piece 4096)
foreach(offset RANGE 0 ${size} ${piece})
  file(READ ${INPUT} hex OFFSET ${offset} LIMIT ${piece} HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR lacking "(16 - ${digits} % 16) % 16")
  string(REPEAT 0 ${lacking} padding)
  string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1," words
         "${hex}${padding}")
  file(APPEND ${OUTPUT} "${words}\n")
endforeach()
file(APPEND ${OUTPUT} "0};\n")
