# One entry for each term that the chapters set in bold, in alphabetical order.
# `also` lists other names, which are printed. `spellings` are for search alone.

"adjusted $R^2$":
  also: [adjusted R-squared]
  spellings: [adj R-squared, adj R2, R bar squared]
  means: A version of $R^2$, written $\bar R^2$, that divides SSE and SST by their degrees of freedom before comparing them. It allows for the fit that comes by luck.

alternative hypothesis:
  spellings: [alternative, H1]
  means: The statement $H_1$ that we conclude if we reject the null hypothesis.

analogy principle:
  spellings: [analog principle, sample analog, sample analogue]
  means: The rule of estimating a feature of the population by calculating the same feature of the sample.

Anscombe's quartet:
  spellings: [Anscombe]
  means: Four invented data sets that have nearly the same fitted line and $R^2$, but look quite different when plotted.

array:
  spellings: [numpy array]
  means: The form in which numpy keeps a row of numbers. Its elements are picked out by position, counting from zero.

association:
  means: A tendency for two things to be found together. It need not equal the causal effect, or even have the same sign.

best linear unbiased estimator:
  also: [BLUE]
  spellings: [efficient, efficiency]
  means: The estimator with the smallest variance among those that are linear and unbiased. Under SR1 to SR5 it is OLS.

bias:
  spellings: [biased, biased estimator]
  means: The expected value of an estimator minus the thing that it estimates.

bivariate normal distribution:
  spellings: [bivariate normal, jointly normal]
  means: The joint distribution of two variables that are each a linear function of the same two independent standard normals. Each variable is normal, and its conditional mean is a straight line in the other.

causal effect:
  also: [treatment effect]
  spellings: [causality, causation]
  means: The outcome with an action minus the outcome that the same case would have had without it.

central limit theorem:
  also: [CLT]
  means: The result that the distribution of the standardized mean of a random sample approaches the standard normal as the sample grows. It holds for any population with a finite, positive variance.

ceteris paribus:
  also: [other things equal]
  spellings: [all else equal]
  means: Latin for "other things being equal". The ceteris paribus effect of $x$ is the change in $y$ per unit of $x$ with the error held fixed.

chi-square distribution:
  spellings: [chi-square, chi-squared, chi-squared distribution, chi2]
  means: The distribution of the sum of the squares of $m$ independent standard normal variables, written $\chi^2_{(m)}$.

coefficient:
  spellings: [regression coefficient]
  means: The intercept or a slope of a regression.

conditional distribution:
  spellings: [conditional pdf]
  means: The distribution of $Y$ in the part of the population where $X$ has a given value.

conditional expectation:
  also: [conditional mean]
  means: The mean of $Y$ in the part of the population where $X$ has a given value, $\E(Y \given X = x)$.

conditional probability:
  means: 'The probability of an event $A$ given that an event $B$ happens: the probability of both, divided by the probability of $B$.'

conditional variance:
  means: The variance of $Y$ in the part of the population where $X$ has a given value, $\Var(Y \given X = x)$.

confidence interval:
  also: [interval estimate, interval estimator]
  spellings: [CI]
  means: A range made by a method that captures the true parameter in a stated share of samples. For a coefficient it is $b_k \pm t_c \operatorname{se}(b_k)$.

confidence level:
  spellings: [level of confidence]
  means: The probability $1 - \alpha$ with which a confidence interval is built to contain the parameter.

confounder:
  also: [confounding variable]
  spellings: [confounding, lurking variable]
  means: A variable that affects the outcome and differs systematically between the groups being compared, for reasons other than the action under study.

consistency:
  spellings: [consistent, consistent estimator]
  means: The property of an estimator whose chance of missing the parameter by more than any given amount goes to zero as the sample grows.

continuous random variable:
  spellings: [continuous, continuous variable]
  means: A random variable that can take any value in an interval. Its probabilities are areas under its pdf.

control group:
  spellings: [comparison group]
  means: The cases that do not get the treatment.

correlation:
  also: [correlation coefficient]
  spellings: [rho, correlated]
  means: The covariance divided by both standard deviations, $\rho$. It lies between $-1$ and $1$, and measures how closely two variables follow a straight line.

covariance:
  spellings: [population covariance]
  means: The expected product of two variables' deviations from their means, $\Cov(X, Y)$. It is positive when they tend to be on the same side of their means.

coverage:
  also: [coverage probability]
  means: The probability that an interval made by a given method contains the true parameter. It can differ from the confidence level when an assumption fails.

critical value:
  means: A point that cuts off a chosen probability in the tail of a distribution. For a $t$ distribution it is written $t_c$.

cross-section:
  also: [cross-sectional data]
  spellings: [cross-sectional]
  means: Data on many units at one time.

cumulative distribution function:
  also: [cdf]
  spellings: [distribution function]
  means: The function $F(x) = P(X \le x)$, which gives the probability of a value of at most $x$.

data frame:
  means: A table in Python with a row for each observation and a named column for each variable.

degrees of freedom:
  also: [df]
  spellings: [dof]
  means: The number of independent pieces in a sum of squares, which picks out one chi-square or $t$ distribution. The residuals of a simple regression have $N - 2$.

density:
  spellings: [probability density]
  means: The height of a continuous variable's pdf. It is probability per unit of $x$, and is not itself a probability.

dependent variable:
  also: [regressand, explained variable, response variable]
  spellings: [outcome variable]
  means: The variable $y$ that a regression sets out to explain.

deviation from the mean:
  means: The difference $x_i - \bar x$ between a value and the average. The deviations always sum to zero.

discrete random variable:
  spellings: [discrete, discrete variable]
  means: A random variable that takes separate values that can be listed.

double sum:
  spellings: [double summation]
  means: A sum over two indices, such as the rows and columns of a table.

econometrics:
  means: The use of economic reasoning, data and statistical methods to measure economic relationships, test claims about them and predict.

economic significance:
  also: [practical significance]
  spellings: [economically significant]
  means: Whether an estimate is large enough to matter, as opposed to whether it can be told apart from zero.

elasticity:
  spellings: [elasticities]
  means: The percentage change in $y$ that goes with a one percent change in $x$. It has no units.

endogenous:
  spellings: [endogeneity]
  means: Said of an explanatory variable for which $\E(e \given x) = 0$ fails, because the mean of the error changes with $x$.

error:
  also: [error term, disturbance]
  spellings: [random error, disturbance term]
  means: The amount $e$ by which $y$ exceeds the population line $\beta_1 + \beta_2 x$. It holds everything other than $x$ that affects $y$, and is not observed.

error variance estimator:
  spellings: [error variance, sigma hat squared]
  means: The estimator $\hat\sigma^2 = \text{SSE} / (N - 2)$, which is unbiased for $\sigma^2$ under SR1 to SR5.

estimate:
  means: The number that an estimator gives for one particular sample.

estimator:
  means: A rule for turning a sample into a guess at some feature of the population. It is a random variable.

event:
  means: A set of outcomes, usually described by a statement that is true of them.

exogeneity:
  also: [zero conditional mean]
  spellings: [exogenous, zero conditional mean assumption]
  means: 'The condition that the error has mean zero at every value of $x$: $\E(e \given x) = 0$.'

expected value:
  also: [expectation, population mean]
  spellings: [mean]
  means: The average of a random variable's possible values, each weighted by its probability. It is written $\E(X)$ or $\mu$.

explanatory variable:
  also: [regressor, independent variable]
  spellings: [covariate, predictor]
  means: A variable $x$ that a regression uses to explain or predict $y$.

extrapolation:
  spellings: [extrapolate]
  means: Prediction at a value of $x$ outside the range of the sample.

"$F$ distribution":
  means: The distribution of the ratio of two independent chi-square variables, each divided by its degrees of freedom.

"$F$ statistic":
  spellings: [F stat, F ratio, F value]
  means: In simple regression, the rise in the sum of squared residuals when the slope is forced to be zero, divided by $\hat\sigma^2$. It equals the square of the slope's $t$ statistic.

"$F$ test":
  means: A hypothesis test that rejects the null when the $F$ statistic is large. In simple regression it tests that the slope is zero, and agrees with the two-sided $t$ test.

first-order condition:
  spellings: [FOC]
  means: An equation that sets a partial derivative to zero, as must hold at the minimum of a smooth function such as the sum of squares.

fitted value:
  also: [predicted value]
  spellings: [y hat]
  means: 'The height of the fitted line at an observation''s $x$: $\hat y_i = b_1 + b_2 x_i$.'

forecast error:
  also: [prediction error]
  means: 'The amount by which a new observation exceeds its prediction: $f = y_0 - \hat y_0$.'

functional form:
  means: The way in which $x$ and $y$ enter the equation, for example as levels, logarithms or squares.

Gauss-Markov theorem:
  spellings: [Gauss-Markov]
  means: The result that, under SR1 to SR5, the OLS estimators have the smallest variances of all linear unbiased estimators.

heteroskedasticity:
  spellings: [heteroscedasticity, heteroskedastic, heteroscedastic]
  means: An error variance that depends on $x$. It does not bias OLS, but it makes the usual standard errors unreliable.

histogram:
  means: A graph that cuts the range of one variable into bins and shows how many observations fall in each.

homoskedasticity:
  spellings: [homoscedasticity, homoskedastic, homoscedastic, constant variance]
  means: 'The assumption SR3, that every error has the same variance whatever the values of $x$: $\Var(e_i \given \mathbf{x}) = \sigma^2$.'

hypothesis test:
  spellings: [hypothesis testing]
  means: A rule that uses the sample to decide whether to reject one statement about a parameter in favor of another.

independence:
  also: [statistical independence]
  spellings: [independent]
  means: Two random variables are independent if their joint pdf is the product of their marginal pdfs. Learning one then tells us nothing about the other.

independent and identically distributed:
  also: [i.i.d.]
  means: Said of random variables that are independent and all have the same distribution, as in a random sample.

indicator variable:
  also: [dummy variable, binary variable, Bernoulli variable]
  spellings: [dummy, dummies, indicator, Bernoulli]
  means: A variable that equals 1 if some event happens and 0 if it does not.

intercept:
  also: [constant term]
  means: The height of a line where $x = 0$. It is $\beta_1$ for the population regression line and $b_1$ for the fitted line.

Jarque-Bera test:
  also: [JB test]
  spellings: [Jarque-Bera, JB, normality test]
  means: A large-sample test of the null hypothesis that the errors are normal, built from the skewness and kurtosis of the residuals.

joint distribution:
  spellings: [joint pdf, joint probability]
  means: The probabilities of all the pairs of values that two random variables can take together.

kurtosis:
  means: The average fourth power of a standardized variable, which measures how heavy its tails are. It is 3 for every normal distribution.

law of iterated expectations:
  also: [law of total expectation]
  spellings: [iterated expectations, tower property]
  means: 'The rule that the mean of the conditional means is the overall mean: $\E[\E(Y \given X)] = \E(Y)$.'

law of large numbers:
  also: [LLN]
  means: The result that, as a random sample grows, the probability that its mean misses the population mean by more than any given distance goes to zero.

least squares estimate:
  also: [OLS estimate]
  means: The number that a least squares estimator gives for one particular sample.

least squares estimator:
  also: [OLS estimator]
  means: The formula for $b_1$ or for $b_2$. It is a random variable, because its value changes from sample to sample.

least squares principle:
  means: The rule of choosing the intercept and slope that make the sum of the squared residuals as small as possible.

leverage:
  spellings: [high leverage]
  means: An observation's power to pull the fitted line toward itself. It is high when the observation's $x$ is far from $\bar x$.

linear combination:
  means: 'A sum of the parameters, each multiplied by a known constant: $\lambda = c_1 \beta_1 + c_2 \beta_2$.'

linear estimator:
  means: An estimator that is a weighted sum of the $y_i$, with weights that do not depend on the $y_i$.

linear in the parameters:
  spellings: [linear in parameters]
  means: Said of a model in which each parameter stands alone or multiplies something that can be computed from the data. Such a model may be curved in $x$, and OLS can still fit it.

linear-log model:
  also: [level-log model]
  spellings: [linear-log, level-log, lin-log]
  means: The model $y = \beta_1 + \beta_2 \ln(x) + e$. A one percent rise in $x$ changes $y$ by about $\beta_2 / 100$ units.

linearity of expectation:
  means: The rule that $\E(a + bX + cY) = a + b \E(X) + c \E(Y)$ for any constants $a$, $b$ and $c$, whether or not $X$ and $Y$ are independent.

log-linear model:
  also: [log-level model]
  spellings: [log-linear, log-level, log-lin]
  means: The model $\ln(y) = \beta_1 + \beta_2 x + e$. When $\beta_2$ is small, one more unit of $x$ changes $y$ by about $100 \beta_2$ percent.

log-log model:
  also: [constant elasticity model, double-log model]
  spellings: [log-log, double-log]
  means: The model $\ln(y) = \beta_1 + \beta_2 \ln(x) + e$, in which $\beta_2$ is the elasticity of $y$ with respect to $x$.

margin of error:
  means: The distance from the center of a confidence interval to either end, $t_c \operatorname{se}(b_k)$.

marginal distribution:
  spellings: [marginal pdf, marginal probability]
  means: The distribution of one variable by itself, found by adding the joint pdf over the values of the other.

mean independence:
  spellings: [mean independent]
  means: '$Y$ is mean independent of $X$ if its conditional mean is the same at every value of $X$. This follows from independence, and implies zero covariance.'

median:
  means: The value that half of the observations fall below.

method of moments:
  means: Estimation that replaces each population moment in a set of equations with the matching sample average, and solves for the estimates.

moment:
  means: The expected value of a power or a product of random variables.

Monte Carlo experiment:
  also: [Monte Carlo simulation]
  spellings: [Monte Carlo]
  means: A simulation that tests an estimator by drawing many samples from an invented population and comparing the estimates with the known parameters.

multiple regression:
  spellings: [multiple linear regression, multiple regression model]
  means: A regression with more than one explanatory variable.

natural logarithm:
  spellings: [logarithm, log, ln, natural log]
  means: The inverse of the exponential function, written $\ln$. A small change in $\ln(x)$ is close to the proportional change in $x$.

normal distribution:
  also: [Gaussian distribution]
  spellings: [normal, Gaussian, bell curve]
  means: The symmetric, bell-shaped distribution that is fixed by its mean and variance, written $N(\mu, \sigma^2)$.

normal equations:
  means: The two linear equations in $b_1$ and $b_2$ that come from the first-order conditions of least squares. The name has nothing to do with the normal distribution.

null hypothesis:
  spellings: ['null', H0]
  means: The statement $H_0$ that a test holds on to unless the data speak clearly against it. It gives the parameter a particular value.

observation:
  means: One case in the sample, such as a household or a district. The number of observations is $N$.

observational data:
  also: [nonexperimental data]
  spellings: [observational study]
  means: Data that record what people, firms or governments did when left to make their own choices.

omitted variable bias:
  spellings: [OVB, omitted variable, omitted variables bias]
  means: The bias in the slope from leaving out a variable that affects $y$ and moves with $x$. It is that variable's effect on $y$ times the slope from regressing it on $x$.

one-sided test:
  also: [one-tailed test]
  spellings: [one-tail test, one-sided, one-tailed]
  means: A test whose alternative lies on one side of the null value, so that it rejects in one tail only.

ordinary least squares:
  also: [OLS]
  spellings: [least squares]
  means: The method that fits a line by minimizing the sum of the squared residuals, treating every one alike.

outcome:
  means: In probability, the whole result of one draw. In regression the word also means $y$, the variable to be explained.

outlier:
  means: An observation that lies far from the pattern of the others.

"$p$-value":
  also: [observed significance level]
  spellings: [prob-value, probability value]
  means: The probability, if the null hypothesis is true, of a test statistic at least as extreme as the one observed.

panel:
  also: [longitudinal data]
  spellings: [panel data]
  means: Data that follow the same units through several periods.

parameter:
  means: A fixed and usually unknown number that describes the population, such as $\beta_2$.

partial derivative:
  means: The derivative of a function with respect to one of its variables, with the others held fixed.

percentage point:
  means: The unit of a difference between two percentages, found by subtracting one from the other. It differs from a percent change, which is relative to the starting value.

pivot:
  also: [pivotal quantity]
  means: A function of the data and the parameters whose distribution is completely known.

point estimate:
  means: A single best guess at a parameter, as opposed to an interval.

point of the means:
  spellings: [point of means]
  means: The point $(\bar x, \bar y)$, through which the OLS line always passes.

population:
  means: The whole collection of cases that we want to learn about.

population regression line:
  also: [population regression function]
  spellings: [PRF]
  means: 'The regression function when it is straight: $\E(y \given x) = \beta_1 + \beta_2 x$.'

power of a test:
  spellings: [power, statistical power]
  means: A test's probability of rejecting a false null hypothesis, which is one minus the probability of a type II error.

prediction:
  also: [forecast]
  means: A guess at an outcome that we have not seen, made from things that we have seen.

prediction interval:
  also: [forecast interval]
  means: A range built to contain a new observation $y_0$ with a stated probability. It is wider than the confidence interval for the mean at the same $x$.

probability:
  means: The share of the time that an event would happen if the draw were repeated over and over. For an event $A$ it is written $P(A)$.

probability density function:
  also: [pdf, probability mass function]
  spellings: [pmf, density function]
  means: For a discrete variable, the function $f(x) = P(X = x)$, which many books call the mass function. For a continuous variable, the curve whose areas are probabilities.

probability distribution:
  spellings: [distribution]
  means: The possible values of a random variable, together with their probabilities.

quadratic model:
  spellings: [quadratic]
  means: A model that contains the square of $x$. The simplest is $y = \beta_1 + \beta_2 x^2 + e$, whose slope is $2 \beta_2 x$.

quantile:
  spellings: [percentile, ppf]
  means: The $p$ quantile of a continuous distribution is the value that has probability $p$ to its left.

"$R^2$":
  also: [R-squared, coefficient of determination]
  spellings: [R-square, goodness of fit]
  means: 'The share of the sample variation in $y$ that the fitted line accounts for: $R^2 = 1 - \text{SSE} / \text{SST}$.'

random sample:
  spellings: [random sampling, simple random sample]
  means: Observations that are independent, and that each have the population's distribution.

random variable:
  means: A number whose value depends on the outcome of a chance process.

randomised experiment:
  also: [randomised controlled trial]
  spellings: [randomized experiment, randomized controlled trial, RCT, random assignment, randomisation, randomization]
  means: A study in which chance alone decides which cases get the treatment.

reference group:
  also: [base group]
  spellings: [base category, reference category, omitted category]
  means: The group for which an indicator variable is 0. In a regression on that variable alone, the intercept is this group's mean.

regression function:
  also: [conditional expectation function]
  spellings: [CEF]
  means: The conditional mean $\E(y \given x)$, seen as a function of $x$.

regression sum of squares:
  also: [SSR, explained sum of squares, ESS]
  spellings: [model sum of squares]
  means: The total $\text{SSR} = \sum (\hat y_i - \bar y)^2$, which measures how much the fitted values vary. Some books use SSR for the sum of squared residuals instead.

rejection region:
  also: [critical region]
  means: The set of values of the test statistic for which the null hypothesis is rejected.

residual:
  spellings: [e hat]
  means: 'The observed value minus the fitted value: $\hat e_i = y_i - \hat y_i$. Unlike the error, it can be computed from the sample.'

residual plot:
  means: A graph of the residuals against $x$ or the fitted values, used to look for a wrong functional form or a changing spread.

reverse causality:
  also: [reverse causation]
  spellings: [simultaneous causality]
  means: An effect that runs from the supposed outcome to the supposed cause.

robust standard error:
  also: [heteroskedasticity-consistent standard error, White standard error, HC1]
  spellings: [robust, robust se, heteroskedasticity-robust standard error, Huber-White, Eicker-Huber-White]
  means: A standard error that is valid in large samples whether or not the errors have the same variance.

sample:
  means: The part of the population for which we have data.

sample correlation:
  spellings: [Pearson correlation]
  means: The sample covariance divided by both sample standard deviations, $r = s_{xy} / (s_x s_y)$.

sample covariance:
  means: The sum of the products of two variables' deviations from their sample means, divided by $N - 1$. It is written $s_{xy}$.

sample mean:
  also: [sample average]
  spellings: [x bar, average]
  means: The sum of the observations divided by their number, written $\bar x$.

sample standard deviation:
  means: The square root of the sample variance, written $s_x$.

sample variance:
  means: The sum of the squared deviations from the sample mean, divided by $N - 1$. It is written $s_x^2$.

sampling distribution:
  means: The distribution of an estimator over all the samples that might be drawn.

scatter plot:
  also: [scatter diagram]
  spellings: [scattergram]
  means: A graph of two variables with a point for each observation.

seed:
  spellings: [random seed]
  means: The number that sets the starting point of a random number generator, so that a simulation can be repeated exactly.

selection bias:
  also: [head start]
  spellings: [self-selection]
  means: The amount by which the treatment group would have been ahead of the control group even without the treatment. It may be negative.

semi-elasticity:
  spellings: [semi-elasticities]
  means: The percentage change in $y$ per unit of $x$.

significance level:
  also: [level of significance]
  spellings: [alpha]
  means: The probability $\alpha$ of rejecting a true null hypothesis that we choose to allow.

simple regression assumptions:
  also: [SR1 to SR6]
  spellings: [SR1, SR2, SR3, SR4, SR5, SR6, OLS assumptions, classical assumptions, Gauss-Markov assumptions]
  means: A linear model (SR1), errors that given $\mathbf{x}$ have mean zero (SR2), a constant variance (SR3) and no correlation (SR4), and variation in $x$ (SR5). The optional SR6 makes the errors independent and normal.

simple regression model:
  also: [simple linear regression]
  spellings: [simple regression, linear regression, regression]
  means: The model $y_i = \beta_1 + \beta_2 x_i + e_i$, which has one explanatory variable.

simulation:
  means: The imitation of a chance process on a computer.

size of a test:
  spellings: [size, test size]
  means: A test's actual probability of a type I error. It equals the significance level when the test's assumptions hold.

skewness:
  spellings: [skew, skewed]
  means: The average cube of a standardized variable. It is zero for a symmetric distribution, and a long right tail tends to make it positive.

slope:
  spellings: [marginal effect, slope coefficient]
  means: The change in a line's height per unit of $x$. It is $\beta_2$ for the population regression line and $b_2$ for the fitted line.

standard deviation:
  spellings: [sd, std]
  means: The square root of the variance, $\sigma$. It measures spread in the variable's own units.

standard error:
  spellings: [se, std error, std err]
  means: An estimate of the standard deviation of an estimator's sampling distribution, such as $\operatorname{se}(b_2)$.

standard error of the forecast:
  spellings: [forecast standard error, standard error of prediction]
  means: The estimated standard deviation of the forecast error, $\operatorname{se}(f)$. It allows for the new observation's own error as well as for the uncertainty in the fitted line.

standard error of the regression:
  also: [residual standard error, SER, root MSE]
  spellings: [RMSE, root mean squared error, sigma hat]
  means: The square root of $\text{SSE} / (N - 2)$, written $\hat\sigma$. It estimates the standard deviation of the errors, in the units of $y$.

standard normal distribution:
  spellings: [standard normal, z distribution]
  means: The normal distribution with mean 0 and variance 1. Its cdf is written $\Phi$.

standardising:
  spellings: [standardizing, standardise, standardize, standardisation, standardization, z-score]
  means: Subtracting a variable's mean and dividing by its standard deviation, which leaves a mean of 0 and a variance of 1.

statistical significance:
  spellings: [statistically significant, significant, significance, test of significance]
  means: An estimate is statistically significant if a test rejects, at the level used, the null hypothesis that its parameter is zero. It need not be large enough to matter.

strict exogeneity:
  spellings: [strictly exogenous]
  means: 'The assumption SR2, that each error has mean zero given all of the sample''s values of $x$: $\E(e_i \given \mathbf{x}) = 0$.'

sum of squared residuals:
  also: [SSE, residual sum of squares, RSS, sum of squared errors]
  spellings: [error sum of squares]
  means: The total $\text{SSE} = \sum \hat e_i^2$, which least squares minimizes. Some books call it SSR.

summation notation:
  also: [sigma notation]
  spellings: [summation, summation operator]
  means: The use of $\sum x_i$ for the total $x_1 + \dots + x_N$.

"$t$ distribution":
  also: ['Student''s $t$ distribution']
  spellings: [Student's t, Student t]
  means: The distribution of $Z / \sqrt{V / m}$, where $Z$ is standard normal and $V$ is an independent $\chi^2_{(m)}$. It is bell-shaped, with thicker tails than the normal.

"$t$ statistic":
  also: ['$t$ ratio']
  spellings: [t stat, t value]
  means: 'The distance from the null value $c$ to the estimate, measured in standard errors: $t = (b_k - c) / \operatorname{se}(b_k)$.'

"$t$ test":
  means: A hypothesis test that rejects the null when the $t$ statistic lies too far from zero in a direction that the alternative allows.

test statistic:
  means: A number, computed from the sample, whose distribution is known if the null hypothesis is true.

time series:
  spellings: [time series data]
  means: Data on one unit at many times.

total sum of squares:
  also: [SST, TSS]
  means: The total $\text{SST} = \sum (y_i - \bar y)^2$, which measures how much $y$ varies.

treatment:
  means: The action whose effect is being studied.

treatment group:
  spellings: [treated group]
  means: The cases that get the treatment.

two-sided test:
  also: [two-tailed test]
  spellings: [two-tail test, two-sided, two-tailed]
  means: A test whose alternative lies on both sides of the null value, so that it rejects in either tail.

type I error:
  also: [false positive]
  spellings: [type 1 error, type one error]
  means: Rejecting a null hypothesis that is true.

type II error:
  also: [false negative]
  spellings: [type 2 error, type two error]
  means: Failing to reject a null hypothesis that is false.

unbiased:
  spellings: [unbiasedness, unbiased estimator]
  means: Said of an estimator whose expected value equals the thing that it estimates, whatever value that has.

uncorrelated variables:
  spellings: [uncorrelated, zero correlation]
  means: Variables whose covariance is zero. They need not be independent.

uniform distribution:
  spellings: [uniform]
  means: The distribution of a variable whose pdf is flat over an interval and zero elsewhere.

usual standard error:
  also: [conventional standard error, homoskedasticity-only standard error]
  spellings: [classical standard error]
  means: The standard error whose formula assumes that every error has the same variance. For the slope it is $\hat\sigma / \sqrt{\sum (x_i - \bar x)^2}$.

variable:
  means: Something recorded about each case, such as its income or test score.

variance:
  spellings: [population variance]
  means: The expected squared deviation of a random variable from its mean. It is written $\Var(X)$ or $\sigma^2$.
