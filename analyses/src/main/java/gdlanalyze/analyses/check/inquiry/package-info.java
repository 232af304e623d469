/**
 * Safety questions other than the fixed properties, such as whether a rule can fire. {@code Inquiry} tries simulation,
 * then the state graph if that is complete, and then the portfolio.
 */
package gdlanalyze.analyses.check.inquiry;
