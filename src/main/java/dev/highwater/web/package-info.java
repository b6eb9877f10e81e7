/** What all routes share: strict request bodies, paging and problem responses. */
@NullMarked
package dev.highwater.web;

import org.jspecify.annotations.NullMarked;
