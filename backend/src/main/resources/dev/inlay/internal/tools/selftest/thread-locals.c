__thread volatile int first = 1, executable = 2, initial = 3, dynamic = 4;

#ifdef CONTROL
int main(void) { return first + executable + initial + dynamic != 10; }
#else
extern __thread int own[2];
int *address_of_executable(void), *address_of_initial(void), *address_of_dynamic(void), read_own(void);

/* thread-locals, local-exec: taking an address */
PROBE { EXPECT(address_of_executable() == &executable); }

/* thread-locals, initial-exec: taking an address */
PROBE { EXPECT(address_of_initial() == &initial); }

/* thread-locals, general-dynamic: taking an address */
PROBE { EXPECT(address_of_dynamic() == &dynamic); }

/* thread-locals, local-exec: reading one that the module defines */
PROBE { own[1]++; EXPECT(own[0] == 5 && read_own() == 7); }
#endif
