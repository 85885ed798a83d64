/* The C interface of ferroclass. docs/c-api.md describes the requests and replies. */
#ifndef FERROCLASS_H
#define FERROCLASS_H

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Answers a JSON request with a JSON reply, which the caller passes to
 * ferroclass_free. A failure is a reply too. Calls may overlap from any thread.
 *
 * Returns NULL only in a process that was forked after the library was loaded:
 * the library cannot work there until the process calls exec.
 */
char *ferroclass_call(const char *request);

/* Frees a reply. NULL is allowed. */
void ferroclass_free(char *reply);

#ifdef __cplusplus
}
#endif

#endif
