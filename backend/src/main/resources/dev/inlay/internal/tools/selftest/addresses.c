int near[4] = {10, 11, 12, 13}, far[4] = {20, 21, 22, 23};
int answer(void) { return 42; }

extern int *pointer, distance, (*function)(void);
int *address_of_near(void), *address_of_far(void), *address_of_absent(void), swap_near(int), choose(int);

/* data relocations: a pointer into an array */
PROBE { EXPECT(pointer == &near[2]); }

/* data relocations: a pointer to a function */
PROBE { EXPECT(function == answer && function() == 42); }

/* data relocations: a distance to an element */
PROBE { EXPECT((char *)&distance + distance == (char *)&near[3]); }

/* addresses of symbols: one in the same program */
PROBE { EXPECT(address_of_near() == &near[1]); }

/* addresses of symbols: one that may be in a library */
PROBE { EXPECT(address_of_far() == &far[3]); }

/* addresses of symbols: a weak one that is not defined */
PROBE { EXPECT(!address_of_absent()); }

/* addresses of symbols: loading and storing at one */
PROBE { EXPECT(swap_near(7) == 12 && near[2] == 7); }

/* jump tables: a dense switch */
PROBE { EXPECT(choose(0) == 42 && choose(3) == 13 && choose(4) == 20 && choose(9) == -1); }
