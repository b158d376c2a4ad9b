void leftrun(void), rightrun(void);

int main(void) {
    leftrun();
    rightrun();
    return 0;
}
